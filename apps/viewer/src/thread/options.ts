import { applyDraft, type Draft, draftOf, type Schema } from "../forms/fields.ts";
import type { RunRequest, RunSettings } from "../server/resources.ts";
import type { Driver, GraphSchemas } from "./driver.ts";

/** What applies to every run that the page starts on a thread. */
export interface Options {
  context: Draft;
  config: Draft;
  stepwise: boolean;
  /** The settings that these began from. What the forms do not show is sent again as it was. */
  earlier: RunSettings;
}

/** The parts of a run's config that a person may set. */
export const CONFIG: Schema = {
  properties: {
    recursion_limit: { type: "integer", default: 25, description: "The most steps that one run may take." },
  },
};

/** The options that repeat an earlier run's, so that a thread goes on as the same user whoever opens it. */
export function optionsFrom({ context_schema }: GraphSchemas, earlier: RunSettings): Options {
  return {
    context: draftOf(context_schema ?? {}, earlier.context ?? {}),
    config: draftOf(CONFIG, earlier.config ?? {}),
    stepwise: earlier.interrupt_before === "*",
    earlier,
  };
}

/** An empty form gives no context, as even `{}` would replace one that the graph has from `withConfig`. */
function readContext(schema: Schema, draft: Draft, earlier: object | undefined): object | undefined {
  const blank = [...draft.values()].every((text) => text === "");
  const context = applyDraft(blank ? { ...schema, required: [] } : schema, draft, earlier);
  return Object.keys(context).length > 0 ? context : undefined;
}

/** The server lets a resume or a replay change only the context keys that it names. These are the ones that were edited. */
function changedKeys(earlier: object = {}, chosen: object = {}): string[] {
  return Object.entries(chosen)
    .filter(([key, value]) => key in earlier && JSON.stringify(Reflect.get(earlier, key)) !== JSON.stringify(value))
    .map(([key]) => key);
}

/** The part of a request that the options decide. Throws if one is wrong or missing. */
export function readOptions({ schemas: { context_schema }, options }: Pick<Driver, "schemas" | "options">): RunRequest {
  const { context, config, stepwise, earlier } = options;
  try {
    const chosen = context_schema?.properties ? readContext(context_schema, context, earlier.context) : earlier.context;
    const replace_context = changedKeys(earlier.context, chosen);
    return {
      config: {
        ...applyDraft(CONFIG, config, earlier.config),
        ...(replace_context.length > 0 && { configurable: { ...earlier.config?.configurable, replace_context } }),
      },
      context: chosen,
      ...(stepwise && { interrupt_before: "*" }),
    };
  } catch (cause) {
    throw new Error(`Under Options, ${(cause as Error).message}`, { cause });
  }
}
