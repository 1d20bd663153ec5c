import { fingerprint, type JsonSchema, type Loose } from "@pawl/base";
import { currentTask, durable, type TaskScope } from "@pawl/graph";
import type { ToolCall } from "@pawl/messages";
import type { CallRequest } from "../call-runner.ts";
import type { RunnableTool } from "../tool-list.ts";
import { CallRuntime, type CallSite } from "../tool-runtime.ts";
import { callKey, type Turn, unitKey } from "../turn.ts";
import { argsSchemaOf, readArguments } from "./arguments.ts";
import { wantsApproval } from "./clearance.ts";
import { askForDecisions, type Decision, type DecisionType } from "./question.ts";

/** How one call is put to a person. */
export interface Review {
  readonly description: string;
  readonly allowedDecisions: readonly DecisionType[];
  readonly argsSchema?: JsonSchema | undefined;
}

/** Which calls of a turn a person decides on. */
export interface ReviewPolicy {
  covers(toolName: string): boolean;
  /** For a call with valid arguments. Undefined lets it through. */
  review(request: CallRequest): Promise<Review | undefined>;
}

/** A decision, or why nobody was asked. */
export type Verdict = Decision | { type: "invalid"; problem: string };

interface Pending {
  readonly call: ToolCall;
  readonly tool: RunnableTool;
  readonly review: Review;
}

function ask(pending: readonly Pending[], site: CallSite): Promise<Decision[]> {
  const actionRequests = pending.map(({ call: { id, name, args }, review: { description } }) => ({
    id,
    name,
    args,
    description,
  }));
  const reviewConfigs = pending.map(({ call, tool, review }) => ({
    actionName: call.name,
    allowedDecisions: [...review.allowedDecisions],
    argsSchema: review.argsSchema ?? argsSchemaOf(tool),
  }));
  return askForDecisions({ actionRequests, reviewConfigs }, async (index, args) => {
    const { call, tool } = pending[index] as Pending;
    return (await readArguments(tool, args, new CallRuntime(call, site))).problem;
  });
}

/** Asks about one call of a tool that has `needsApproval`. */
export function reviewCall(call: ToolCall, tool: RunnableTool, site: CallSite): Promise<Verdict> {
  async function decide(): Promise<Verdict> {
    const runtime = new CallRuntime(call, site);
    const { value, problem } = await readArguments(tool, call.args, runtime);
    if (problem !== undefined) return { type: "invalid", problem };
    // Saved, or a test that has changed its mind by the resume would run a call that was rejected.
    const wanted = tool.needsApproval === true || (await durable("test", () => wantsApproval(tool, value, runtime)));
    if (!wanted) return { type: "approve" };
    const review: Review = { description: tool.description ?? "", allowedDecisions: ["approve", "edit", "reject"] };
    return (await ask([{ call, tool, review }], site))[0] as Decision;
  }
  return currentTask()?.within(`approval:${callKey(call)}`, decide) ?? decide();
}

/** Asks one question about all the calls of a turn that `policy` picks. Gives the verdicts by position. */
export async function reviewTurn(
  turn: Turn,
  tools: ReadonlyMap<string, RunnableTool>,
  policy: ReviewPolicy,
  site: CallSite,
): Promise<Map<number, Verdict>> {
  const covered = turn.open.filter(({ call, problem }) => problem === undefined && policy.covers(call.name));
  const verdicts = new Map<number, Verdict>();
  if (covered.length === 0) return verdicts;
  const task = currentTask() as TaskScope;

  async function screen(toolCall: ToolCall): Promise<{ problem?: string; review?: Review }> {
    const tool = tools.get(toolCall.name) as RunnableTool;
    const { problem } = await readArguments(tool, toolCall.args, new CallRuntime(toolCall, site));
    if (problem !== undefined) return { problem };
    return { review: await policy.review({ toolCall, tool, state: site.state as Loose, runtime: task.runtime }) };
  }

  // Decisions go by position, so the list must be the same on a resume, and a changed turn is a new question.
  const key = fingerprint(...covered.map((open) => unitKey(turn, open)));
  const screened = await durable(`screen:${key}`, () => Promise.all(covered.map(({ call }) => screen(call))));
  const pending = covered.flatMap(({ call, position }, index) => {
    const { problem, review } = screened[index] ?? {};
    if (problem !== undefined) verdicts.set(position, { type: "invalid", problem });
    return review ? { call, position, review, tool: tools.get(call.name) as RunnableTool } : [];
  });
  if (pending.length === 0) return verdicts;
  const decisions = await task.within(`review:${key}`, () => ask(pending, site));
  for (const [index, { position }] of pending.entries()) verdicts.set(position, decisions[index] as Decision);
  return verdicts;
}
