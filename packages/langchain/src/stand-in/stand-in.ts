import { PawlError } from "@pawl/base";
import { type LangChainMessageClasses, MESSAGE_MARKS, useLangChainClasses } from "@pawl/messages";
import { Codec } from "@pawl/storage";
import type { DatabaseEntry } from "./databases.ts";
import { extendZod3 } from "./langgraph-exports.ts";
import { DATABASE_MODULES, MODULES } from "./modules.ts";
import { NotInPawlError } from "./refusals.ts";
import { type CallbackClasses, useCallbackClasses } from "./run-config.ts";
import { type RunnableClasses, useRunnableClasses } from "./runnables.ts";

/** The modules that a stand-in has imported for Pawl, which imports no LangChain package itself. */
export interface StandInImports {
  messages: LangChainMessageClasses;
  runnables: RunnableClasses;
  callbacks: CallbackClasses;
  documents: { Document: new (fields: { pageContent: string }) => object };
  database?: DatabaseEntry;
  zod3?: { ZodType: { prototype: object } };
}

function codeOf(this: PawlError): string {
  return this.code;
}

/** The exports of one module of LangGraph.js, on Pawl's engine. Only the packages that `pawl adopt` writes call this. */
export function standIn(specifier: string, imports: StandInImports): object {
  const { messages, runnables, callbacks, documents, database, zod3 } = imports;
  useLangChainClasses(messages, MESSAGE_MARKS);
  useRunnableClasses(runnables);
  useCallbackClasses(callbacks);
  // Stored documents come back in the class that the codec last saw.
  new Codec().encode(new documents.Document({ pageContent: "" }));
  // Where both have an error, Pawl's code is LangGraph.js's.
  Object.defineProperty(PawlError.prototype, "lc_error_code", { configurable: true, get: codeOf });
  if (zod3 !== undefined) extendZod3(zod3.ZodType.prototype);
  const makers = DATABASE_MODULES[specifier]?.make;
  if (makers !== undefined && database !== undefined) {
    return Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, make(database)]));
  }
  const exports = MODULES[specifier];
  if (exports !== undefined) return exports;
  throw new NotInPawlError(specifier, "Run `pawl adopt` again, so that the stand-ins match this version of Pawl.");
}
