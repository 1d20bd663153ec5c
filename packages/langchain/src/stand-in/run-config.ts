import type { Loose } from "@pawl/base";
import { ambientConfig } from "../config/ambient-config.ts";
import { NotInPawlError } from "./refusals.ts";

/** `@langchain/core/callbacks/manager`. */
export interface CallbackClasses {
  CallbackManager: { configure(handlers: unknown): unknown };
}

let classes: CallbackClasses | undefined;

/** Lets runs have the handlers that LangChain adds by itself, such as its tracer when LANGSMITH_TRACING is set. */
export function useCallbackClasses(given: CallbackClasses): void {
  classes ??= given;
}

/** The config for a run that a program starts. */
export function runConfig(config: Loose | undefined): Loose | undefined {
  // A config may carry keys for other libraries, so the engine would ignore these.
  if (config?.debug) throw new NotInPawlError("The debug option", 'Log the chunks of streamMode: "debug".');
  if (config?.inputKeys !== undefined)
    throw new NotInPawlError("The inputKeys option", "Give the graph an input schema.");
  // Inside a node or a runnable, those handlers have been added already.
  if (ambientConfig()?.callbacks !== undefined) return config;
  const callbacks = classes?.CallbackManager.configure(config?.callbacks);
  return callbacks === undefined ? config : { ...config, callbacks };
}
