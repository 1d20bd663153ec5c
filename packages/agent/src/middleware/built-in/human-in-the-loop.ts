import type { Awaitable, JsonSchema, Loose } from "@pawl/base";
import { toText } from "@pawl/base";
import type { Runtime } from "@pawl/graph";
import type { ToolCall } from "@pawl/messages";
import type { DecisionType, ReviewPolicy } from "@pawl/tools";
import { checkKeys, checkToolNames } from "../../check-options.ts";
import { AgentOptionError } from "../../errors.ts";
import type { AgentMiddleware, BuiltInState, ToolCallRequest } from "../types.ts";

/** How the calls of one tool are presented for approval. */
export interface InterruptOnConfig {
  /** All four by default. */
  allowedDecisions?: readonly DecisionType[];
  description?: string | ((toolCall: ToolCall, state: BuiltInState & Loose, runtime: Runtime) => Awaitable<string>);
  /** Shown in place of the tool's schema. Edits are still checked against the tool's. */
  argsSchema?: JsonSchema;
  /** After so many milliseconds without a decision, the calls of the request are rejected. */
  timeout?: number;
  /** Asks only about the calls for which this is true. */
  when?: (request: ToolCallRequest<Loose>) => Awaitable<boolean>;
}

/** Options of `humanInTheLoopMiddleware`. */
export interface HumanInTheLoopMiddlewareConfig {
  /** By tool name. A tool that is left out, or is `false`, runs without an interrupt. */
  interruptOn: Record<string, boolean | InterruptOnConfig>;
  /** The rule for tools that middleware supplies during a run, which `interruptOn` cannot name. `true` by default. */
  newTools?: boolean | InterruptOnConfig;
  /** Opens the description of a call that has none of its own. */
  descriptionPrefix?: string;
  /** The `timeout` of the tools that have none of their own. */
  timeout?: number;
}

const OWNER = "humanInTheLoopMiddleware";
const DECISIONS: readonly DecisionType[] = ["approve", "edit", "reject", "respond"];

function checkTimeout({ timeout }: { timeout?: number }): void {
  if (timeout === undefined || (Number.isFinite(timeout) && timeout > 0)) return;
  throw new AgentOptionError("timeout", `A timeout of ${OWNER} must be a number of milliseconds above 0.`);
}

function readRule(option: string, given: true | InterruptOnConfig): InterruptOnConfig {
  const rule = given === true ? {} : given;
  checkKeys(option, rule, ["allowedDecisions", "description", "argsSchema", "when", "timeout"]);
  checkTimeout(rule);
  const { allowedDecisions: allowed = DECISIONS } = rule;
  if (Array.isArray(allowed) && allowed.length > 0 && allowed.every((type) => DECISIONS.includes(type))) return rule;
  throw new AgentOptionError(
    "allowedDecisions",
    `The allowedDecisions of ${option} must list some of ${DECISIONS.join(", ")}.`,
  );
}

/** Pauses before the named tools run, with one interrupt that lists the turn's calls to them. */
export function humanInTheLoopMiddleware(options: HumanInTheLoopMiddlewareConfig): AgentMiddleware {
  checkKeys(OWNER, options, ["interruptOn", "newTools", "descriptionPrefix", "timeout"]);
  checkTimeout(options);
  const { interruptOn, newTools = true, descriptionPrefix = "Tool execution requires approval" } = options;
  if (typeof interruptOn !== "object" || interruptOn === null) {
    throw new AgentOptionError(
      "interruptOn",
      `${OWNER} needs the tools to ask about, as interruptOn: { refund: true }.`,
    );
  }
  const rules = new Map<string, InterruptOnConfig>();
  for (const [name, rule] of Object.entries(interruptOn))
    if (rule !== false) rules.set(name, readRule(`interruptOn.${name}`, rule));
  const newToolRule = newTools === false ? undefined : readRule("newTools", newTools);

  const policyOf = (ruleOf: (name: string) => InterruptOnConfig | undefined): ReviewPolicy => ({
    covers: (name) => ruleOf(name) !== undefined,
    async review(call) {
      const request = call as ToolCallRequest<Loose>;
      const { toolCall, state, runtime } = request;
      const { when, description, argsSchema, timeout, allowedDecisions = DECISIONS } = ruleOf(toolCall.name) ?? {};
      if (when && !(await when(request))) return undefined;
      const own = typeof description === "function" ? await description(toolCall, state, runtime) : description;
      const standard = `${descriptionPrefix}\n\nTool: ${toolCall.name}\nArgs: ${toText(toolCall.args)}`;
      return {
        description: own ?? standard,
        allowedDecisions: [...new Set(allowedDecisions)],
        argsSchema,
        timeout: timeout ?? call.tool?.approvalTimeout ?? options.timeout,
      };
    },
  });
  return {
    name: "HumanInTheLoopMiddleware",
    review: policyOf((name) => rules.get(name)),
    forTools(toolNames) {
      checkToolNames(OWNER, Object.keys(interruptOn), toolNames);
      const known = new Set(toolNames);
      return { review: policyOf((name) => (known.has(name) ? rules.get(name) : newToolRule)) };
    },
  };
}
