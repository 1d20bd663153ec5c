import { checkOptions, didYouMean } from "@pawl/base";
import type { StateDefinition } from "@pawl/graph";
import type { ReviewPolicy } from "@pawl/tools";
import { AgentOptionError } from "../errors.ts";
import type { AgentMiddleware, AgentTool, AnyMiddleware } from "./types.ts";

/** The hooks that run between calls, rather than around them. */
export const PHASES = ["beforeAgent", "beforeModel", "afterModel", "afterAgent"] as const;

const FUNCTIONS = [...PHASES, "wrapModelCall", "wrapToolCall"] as const;
const FIELDS = ["name", "stateSchema", "contextSchema", "tools", ...FUNCTIONS];

/** On a middleware that depends on the agent's tools: called with their names when the agent is built. */
export const FOR_TOOLS: unique symbol = Symbol("pawl.forTools");

/** A middleware as the agent runs it. */
export type Installed = AnyMiddleware & {
  review?: ReviewPolicy;
  [FOR_TOOLS]?: (toolNames: readonly string[]) => Partial<Installed>;
};

/** A middleware whose other parts `fit` gives once the names of the agent's tools are known. */
export const forTools = (base: { name: string }, fit: NonNullable<Installed[typeof FOR_TOOLS]>): AgentMiddleware =>
  Object.assign(base, { [FOR_TOOLS]: fit });

/** Refuses an option that `owner` would otherwise ignore. */
export function checkKeys(owner: string, options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null) {
    throw new AgentOptionError("middleware", `${owner} takes an object with ${known.join(", ")}.`);
  }
  checkOptions(options, known, owner, (message, option) => new AgentOptionError(option, message));
}

/** Refuses a name that is none of the agent's tools, since a rule for it would never apply. */
export function checkToolNames(owner: string, names: Iterable<string>, toolNames: readonly string[]): void {
  for (const name of names) {
    if (toolNames.includes(name)) continue;
    const advice = didYouMean(name, toolNames) || ` Its tools: ${toolNames.join(", ") || "none"}.`;
    throw new AgentOptionError(
      "middleware",
      `${owner} names the tool "${name}", which the agent does not have.${advice}`,
    );
  }
}

export function checkMiddleware(middleware: AnyMiddleware): void {
  if (typeof middleware !== "object" || typeof middleware?.name !== "string" || middleware.name === "") {
    throw new AgentOptionError(
      "middleware",
      "A middleware is an object with a name. Make it with createMiddleware({ name }).",
    );
  }
  const owner = `Middleware "${middleware.name}"`;
  checkKeys(owner, middleware, FIELDS);
  for (const field of FUNCTIONS) {
    const given = middleware[field];
    if (given === undefined || typeof given === "function") continue;
    if (field.startsWith("wrap") || typeof given?.hook !== "function") {
      throw new AgentOptionError(field, `${owner} needs a function as ${field}.`);
    }
  }
}

/** Makes a middleware. The types of its state and context are inferred from its schemas. */
export function createMiddleware<
  Schema extends StateDefinition | undefined = undefined,
  ContextSchema extends StateDefinition | undefined = undefined,
  const Tools extends readonly AgentTool[] = readonly AgentTool[],
>(
  middleware: AgentMiddleware<Schema, ContextSchema, Tools>,
): AgentMiddleware<NoInfer<Schema>, NoInfer<ContextSchema>, NoInfer<Tools>> {
  checkMiddleware(middleware as AnyMiddleware);
  return { ...middleware };
}
