import type { Loose } from "@pawl/base";
import type { TaskScope } from "@pawl/graph";
import type { OpenCall, ToolTurn } from "@pawl/messages";
import { type CallRequest, toolCallUnit } from "../call-request.ts";
import type { RunnableTool } from "../tool-list.ts";
import { CallRuntime, type CallSite } from "../tool-runtime.ts";
import { readArguments } from "./arguments.ts";
import type { Decision } from "./decision.ts";
import {
  type ApprovalRequest,
  askForDecisions,
  callFingerprint,
  earlierRequests,
  newRequest,
  type RequestedCall,
  type Review,
  requestedCall,
} from "./request.ts";

/** Which calls of a turn a person decides on together, before any call runs. */
export interface ReviewPolicy {
  covers(toolName: string): boolean;
  /** For a call with valid arguments. Undefined lets it through. */
  review(request: CallRequest): Promise<Review | undefined>;
}

/** The result of a turn's review for one call. */
export type Verdict =
  | { readonly type: "decided"; readonly decision: Decision; readonly request: RequestedCall }
  /** Nobody was asked, as the arguments are invalid. */
  | { readonly type: "invalid"; readonly problem: string }
  /** The call started under earlier rules and may already have a decision, so it is reviewed separately if needed. */
  | { readonly type: "deferred"; readonly review: Review };

/** A turn whose calls are about to run. */
export interface TurnSite {
  readonly turn: ToolTurn;
  readonly tools: ReadonlyMap<string, RunnableTool>;
  readonly site: CallSite;
  readonly scope: TaskScope;
}

/** For each call in a request, the matching open call. Undefined if an edit of the state has removed it. */
function matchCalls({ calls }: ApprovalRequest, { message, open }: ToolTurn): (OpenCall | undefined)[] {
  const unmatched = new Map<string, OpenCall[]>();
  for (const one of open) {
    const identity = `${one.call.id}:${callFingerprint(one.call)}`;
    unmatched.set(identity, [...(unmatched.get(identity) ?? []), one]);
  }
  return calls.map(({ action, note }) =>
    (note.message ?? message.id) === message.id ? unmatched.get(`${action.id}:${note.requested}`)?.shift() : undefined,
  );
}

async function decide(
  at: TurnSite,
  request: ApprovalRequest,
  calls: (OpenCall | undefined)[],
  verdicts: Map<number, Verdict>,
): Promise<void> {
  const { turn, tools, site, scope } = at;
  const decisions = await askForDecisions(scope, request, async (index, args) => {
    const open = calls[index];
    const tool = open && tools.get(open.call.name);
    if (!open || !tool || scope.progressOf(toolCallUnit(turn, open)) !== undefined) return undefined;
    return (await readArguments(tool, args, new CallRuntime(open.call, site))).problem;
  });
  for (const [index, open] of calls.entries()) {
    const [decision, asked] = [decisions[index] as Decision, request.calls[index] as RequestedCall];
    if (open !== undefined) verdicts.set(open.position, { type: "decided", decision, request: asked });
  }
}

/**
 * The verdicts on a turn's calls, by position. They come from earlier requests, and from one new request for the calls
 * that `policy` picks.
 */
export async function reviewTurn(at: TurnSite, policy: ReviewPolicy | undefined): Promise<Map<number, Verdict>> {
  const { turn, tools, site, scope } = at;
  const earlier = earlierRequests(scope);
  const verdicts = new Map<number, Verdict>();
  /** Calls of an open request that no longer fits the turn. They still need their decision. */
  const outdated = new Map<number, Review>();
  for (const request of earlier) {
    const calls = matchCalls(request, turn);
    if (!calls.some(Boolean)) continue;
    if (request.answered || calls.every(Boolean)) await decide(at, request, calls, verdicts);
    else {
      for (const [index, { action, config }] of request.calls.entries()) {
        const position = calls[index]?.position;
        if (position !== undefined) outdated.set(position, { ...config, description: action.description ?? "" });
      }
    }
  }

  const pending: { open: OpenCall; call: RequestedCall }[] = [];
  for (const open of turn.open) {
    const { call: toolCall, position, problem } = open;
    const tool = tools.get(toolCall.name);
    const covered = policy?.covers(toolCall.name);
    if (!tool || problem !== undefined || verdicts.has(position) || !(covered || outdated.has(position))) continue;
    const progress = scope.progressOf(toolCallUnit(turn, open));
    if (progress === "finished") continue;
    const runtime = new CallRuntime(toolCall, site);
    const reading = await readArguments(tool, toolCall.args, runtime);
    if (reading.problem !== undefined) {
      if (progress === undefined) verdicts.set(position, { type: "invalid", problem: reading.problem });
      continue;
    }
    const request = { toolCall, tool, state: site.state as Loose, runtime: scope.runtime };
    const review = (covered ? await policy?.review(request) : undefined) ?? outdated.get(position);
    if (review === undefined) continue;
    if (progress === "started") verdicts.set(position, { type: "deferred", review });
    else {
      const call = await requestedCall(toolCall, tool, reading, review, runtime);
      pending.push({ open, call: { ...call, note: { ...call.note, message: turn.message.id } } });
    }
  }
  if (pending.length === 0) return verdicts;
  const request = newRequest(
    pending.map(({ call }) => call),
    earlier.length,
  );
  await decide(
    at,
    request,
    pending.map(({ open }) => open),
    verdicts,
  );
  return verdicts;
}

/** Whether a turn has anything for `reviewTurn` to do. */
export const needsReview = (scope: TaskScope, policy: ReviewPolicy | undefined): boolean =>
  policy !== undefined || earlierRequests(scope).length > 0;
