import { createRequire, register } from "node:module";
import { extname } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { MessageChannel, type MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { fieldsOf } from "@pawl/base";
import { CompiledStateGraph, describeError } from "@pawl/graph";
import { compiledGraphOf, type GraphFactory } from "@pawl/server";
import { hasTopLevelAwait, hookRequire, isCommonJs } from "./commonjs.ts";
import { pathIn } from "./config.ts";
import { CliError } from "./errors.ts";
import type { HookSettings } from "./module-hooks.ts";
import { nearestTsconfig } from "./path-aliases.ts";
import { registerTypeScript } from "./typescript.ts";

/** Where in the user's own code an error was thrown. */
function errorLocation(error: unknown): string {
  const frames = (error instanceof Error ? (error.stack ?? "") : "").split("\n");
  const own = frames.find(
    (frame) => /^\s+at .*:\d+:\d+\)?$/.test(frame) && !/node_modules|node:|module-hooks/.test(frame),
  );
  return own === undefined ? "" : ` (${own.trim()})`;
}

function splitReference(reference: string): { path: string; name: string } {
  const [, path = reference, name = "default"] = reference.match(/^(.+):\s*([\p{ID_Continue}$]+)\s*$/u) ?? [];
  return { path, name };
}

/** A CommonJS file's exports, as an import gives them. */
function requireExports(file: string): Record<string, unknown> {
  const exported = createRequire(file)(file);
  return exported?.__esModule ? exported : { ...exported, default: exported };
}

/** Loads what references such as "./file.ts:export" name. A process opens one. */
export class Loader {
  readonly #folder: string;
  readonly #allowsCommonJs: boolean;
  readonly #port: MessagePort;
  readonly #onFile: (file: string) => void;
  #typeScript: { tsconfig: string | undefined; stop(): Promise<void> } | undefined;
  #hasChangedTsconfig = false;

  /**
   * `references` lists everything that will be loaded, so that a file which several import loads once, in one format.
   * `onFile` is called for each user file that is requested, whether or not it loads.
   */
  static async open(folder: string, references: string[], onFile: (file: string) => void = () => {}): Promise<Loader> {
    const files = references.map((reference) => pathIn(folder, splitReference(reference).path)).filter(isCommonJs);
    const allowsCommonJs = files.length > 0 && !(await hasTopLevelAwait(files));
    // In a checkout Pawl is TypeScript, which `require` can only get once it has been imported.
    if (allowsCommonJs && import.meta.url.endsWith(".ts")) await import(import.meta.resolve("../../../src/index.ts"));
    return new Loader(folder, allowsCommonJs, onFile);
  }

  private constructor(folder: string, allowsCommonJs: boolean, onFile: (file: string) => void) {
    this.#folder = folder;
    this.#allowsCommonJs = allowsCommonJs;
    this.#onFile = onFile;
    process.setSourceMapsEnabled(true);
    const { port1, port2 } = new MessageChannel();
    const data: HookSettings = { port: port2, allowsCommonJs };
    // Before tsx, so that it asks these hooks for each file's format.
    register(`./module-hooks${extname(import.meta.url)}`, import.meta.url, { data, transferList: [port2] });
    hookRequire(onFile);
    this.#port = port1.on("message", (url: string) => onFile(fileURLToPath(url)));
    port1.unref();
  }

  async #useTsconfig(tsconfig: string | undefined): Promise<void> {
    if (this.#typeScript !== undefined) {
      if (this.#typeScript.tsconfig === tsconfig) return;
      this.#hasChangedTsconfig = true;
      await this.#typeScript.stop();
    }
    this.#typeScript = { tsconfig, stop: registerTypeScript(tsconfig, this.#allowsCommonJs) };
  }

  /** Ends the loading. What one graph imports later must not get the aliases of another's tsconfig. */
  async finish(): Promise<void> {
    if (this.#hasChangedTsconfig) await this.#useTsconfig(undefined);
  }

  /** Runs the user's code, and names `what` in its error. */
  async #attempt<Result>(what: string, work: () => Result): Promise<Awaited<Result>> {
    try {
      return await work();
    } catch (error) {
      const message = `Cannot load ${what}: ${describeError(error).message}${errorLocation(error)}`;
      throw new CliError("LOAD_FAILED", message, { cause: error });
    } finally {
      // Read the port synchronously, because after a failure the process exits before its messages would arrive.
      for (let next = receiveMessageOnPort(this.#port); next; next = receiveMessageOnPort(this.#port)) {
        this.#onFile(fileURLToPath(next.message));
      }
    }
  }

  /** An export of a file. Without a name, the default one. */
  async value(reference: string): Promise<unknown> {
    const { path, name } = splitReference(reference);
    const file = pathIn(this.#folder, path);
    if (extname(file) === ".py")
      throw new CliError("LOAD_FAILED", `${path} is Python. Pawl runs TypeScript and JavaScript.`);
    this.#onFile(file);
    const module: Record<string, unknown> = await this.#attempt(path, async () => {
      await this.#useTsconfig(nearestTsconfig(file));
      return this.#allowsCommonJs && isCommonJs(file) ? requireExports(file) : import(pathToFileURL(file).href);
    });
    if (name in module) return this.#attempt(reference, () => module[name]);
    const exported = Object.keys(module).join(", ") || "nothing";
    throw new CliError(
      "MISSING_EXPORT",
      `${path} has no export named ${name}. It exports ${exported}. Name one as "${path}:NAME".`,
    );
  }

  /** What to serve. A function that has a parameter is called for each run, and one that has none once, now. */
  async served(reference: string): Promise<CompiledStateGraph | GraphFactory> {
    const exported = await this.value(reference);
    const takesConfig =
      typeof exported === "function" &&
      !/^(async\s*)?(function\s*[\w$]*\s*)?\(\s*\)\s*(=>|\{(?!\s*\[native))/.test(String(exported));
    return takesConfig ? (exported as GraphFactory) : this.graph(reference);
  }

  /** A compiled graph, from an export that is one, a builder, or a function or promise that gives either. */
  async graph(reference: string): Promise<CompiledStateGraph> {
    const exported = await this.value(reference);
    const graph = await this.#attempt(reference, async (): Promise<unknown> => {
      const made: unknown = typeof exported === "function" ? await exported({ configurable: {} }) : exported;
      return compiledGraphOf(made) ?? fieldsOf(made).graph ?? made;
    });
    if (graph instanceof CompiledStateGraph) return graph;
    const foreign = typeof graph === "object" && graph !== null && ("lg_is_pregel" in graph || "addNode" in graph);
    const advice = foreign
      ? 'Run `pawl adopt`, or change its imports from "@langchain/langgraph" to "pawl".'
      : "Export what compile() or createReactAgent() returns.";
    throw new CliError("NOT_A_GRAPH", `${reference} is not a Pawl graph. ${advice}`);
  }
}
