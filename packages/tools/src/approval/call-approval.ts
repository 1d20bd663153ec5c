import type { Loose } from "@pawl/base";
import { sameData, type TaskScope } from "@pawl/graph";
import type { ToolCall } from "@pawl/messages";
import { toolRunUnit } from "../call-request.ts";
import { wantsApproval } from "../define/approval-guard.ts";
import type { RunnableTool } from "../tool-list.ts";
import { CallRuntime, type CallSite } from "../tool-runtime.ts";
import { argsSchemaOf, type ParsedArguments, readArguments } from "./arguments.ts";
import type { Decision } from "./decision.ts";
import {
  type ApprovalRequest,
  askForDecisions,
  type CallNote,
  callFingerprint,
  earlierRequests,
  newRequest,
  type RequestedCall,
  type Review,
  requestedCall,
} from "./request.ts";
import type { Verdict } from "./turn-review.ts";

/** What to do with a call once its approval has been checked. */
export type ApprovalOutcome =
  | Extract<Decision, { type: "reject" | "respond" }>
  | { readonly type: "invalid"; readonly problem: string }
  /** `giveBack` restores the decision for a retry, if the tool throws. */
  | { readonly type: "run"; readonly args: Loose; giveBack?(): void };

/** A request about this call. */
interface Entry extends ApprovalRequest {
  decision?: Decision;
}

const TURN = "turn";

const callOf = ({ calls }: Entry): RequestedCall => calls[0] as RequestedCall;

/** Whether the tool's schema now parses the approved arguments to a different value. */
function schemaHasChanged(
  { action, config, note }: RequestedCall,
  tool: RunnableTool,
  today: ParsedArguments,
): boolean {
  if (note.parsed !== undefined) return today.print !== note.parsed;
  return !sameData(today.visible, action.args) && !sameData(config.argsSchema, argsSchemaOf(tool));
}

/**
 * The approvals of one tool call. A saved decision applies even if the rules have changed since, and only to the
 * arguments that were shown.
 */
export class CallApproval {
  readonly #scope: TaskScope | undefined;
  readonly #site: CallSite;
  /** The requests whose decisions have not been used yet. Each allows one run of the tool. */
  readonly #unused: Entry[];
  #deferred: Review | undefined;
  #count: number;

  constructor(scope: TaskScope | undefined, site: CallSite, verdict: Verdict | undefined) {
    const entries: Entry[] = earlierRequests(scope);
    this.#scope = scope;
    this.#site = site;
    this.#count = entries.length;
    this.#deferred = verdict?.type === "deferred" ? verdict.review : undefined;
    if (verdict?.type === "decided") {
      const { decision, request } = verdict;
      const requested = decision.type === "edit" ? callFingerprint(decision.editedAction) : request.note.requested;
      entries.unshift({
        key: TURN,
        calls: [{ ...request, note: { ...request.note, requested } }],
        answered: true,
        decision,
      });
    }
    this.#unused = entries.filter(({ key }) => !entries.some((later) => callOf(later).note.replaces === key));
  }

  /** Whether `rule` has anything to do for a call of this tool. */
  concerns(tool: RunnableTool): boolean {
    return Boolean(tool.needsApproval) || this.#unused.length > 0 || this.#deferred !== undefined;
  }

  /**
   * Applies the decision on a call, and first interrupts for one if needed. `lateReview` is for a call that its turn's
   * review did not see.
   */
  async rule(
    call: ToolCall,
    tool: RunnableTool,
    lateReview?: () => Promise<Review | undefined>,
  ): Promise<ApprovalOutcome> {
    const requested = callFingerprint(call);
    const place = this.#unused.findIndex((entry) => callOf(entry).note.requested === requested);
    const [entry] = this.#unused.splice(Math.max(0, place), 1);
    if (entry !== undefined) return this.#follow(entry, call, tool);
    if (this.#hasRun(call, call.args)) return { type: "run", args: call.args };
    const runtime = new CallRuntime(call, this.#site);
    const { value, problem } = await readArguments(tool, call.args, runtime);
    if (problem !== undefined) return { type: "invalid", problem };
    const picked = this.#deferred ?? (await lateReview?.());
    if (picked === undefined && !(await wantsApproval(tool, value, runtime))) return { type: "run", args: call.args };
    const review = picked ?? {
      description: tool.description ?? "",
      allowedDecisions: [...(tool.allowedDecisions ?? ["approve", "edit", "reject"])],
    };
    return this.#ask(call, call.args, tool, review);
  }

  #hasRun(call: ToolCall, args: Loose): boolean {
    return this.#scope?.progressOf(toolRunUnit({ ...call, args })) === "finished";
  }

  #read(call: ToolCall, tool: RunnableTool, args: Loose): Promise<ParsedArguments> {
    return readArguments(tool, args, new CallRuntime(call, this.#site));
  }

  /** Asks about running `call` with `args`. `noteFor` adds to what is saved with the request. */
  async #ask(
    call: ToolCall,
    args: Loose,
    tool: RunnableTool,
    review: Review,
    noteFor?: (shown: Loose) => Partial<CallNote>,
  ): Promise<ApprovalOutcome> {
    const reading = await this.#read(call, tool, args);
    if (reading.problem !== undefined) return { type: "invalid", problem: reading.problem };
    const asked = await requestedCall({ ...call, args }, tool, reading, review, new CallRuntime(call, this.#site));
    const note = { ...asked.note, requested: callFingerprint(call), ...noteFor?.(asked.action.args) };
    return this.#follow(newRequest([{ ...asked, note }], this.#count++), call, tool);
  }

  async #decisionOf(entry: Entry, call: ToolCall, tool: RunnableTool): Promise<Decision> {
    const problemOf = async (_: number, args: Loose): Promise<string | undefined> =>
      this.#hasRun(call, args) ? undefined : (await this.#read(call, tool, args)).problem;
    entry.decision ??= (await askForDecisions(this.#scope, entry, problemOf))[0] as Decision;
    return entry.decision;
  }

  async #follow(entry: Entry, call: ToolCall, tool: RunnableTool): Promise<ApprovalOutcome> {
    const decision = await this.#decisionOf(entry, call, tool);
    if (decision.type === "reject" || decision.type === "respond") {
      // A wrapper that tries again on seeing an error gets the same decision.
      this.#unused.unshift(entry);
      return decision;
    }
    const request = callOf(entry);
    const { action, config, note } = request;
    const edited = decision.type === "edit" ? decision.editedAction.args : undefined;
    const args = edited ?? action.args;
    const run = (given: Loose): ApprovalOutcome => ({
      type: "run",
      args: given,
      giveBack: () => void this.#unused.unshift(entry),
    });
    const finished = (edited ? [args] : [call.args, args]).find((given) => this.#hasRun(call, given));
    if (finished !== undefined) return run(finished);

    const [made, shown] = [await this.#read(call, tool, call.args), await this.#read(call, tool, action.args)];
    const review = { description: action.description ?? "", allowedDecisions: config.allowedDecisions };
    const asMade =
      call.name === action.name && edited === undefined && made.print !== undefined && made.print === shown.print;
    // An edit to arguments that wrappers had already changed replaces whatever those wrappers pass on.
    const overridesWrappers = note.changedBy === "wrapper" || (edited !== undefined && entry.key !== TURN);
    if (note.requested !== callFingerprint(call) && !asMade && !(overridesWrappers && call.name === action.name)) {
      return this.#ask(call, call.args, tool, review, () => ({ replaces: entry.key, changedBy: "wrapper" }));
    }
    if (note.changedBy !== "schema" && schemaHasChanged(request, tool, shown)) {
      return this.#ask(call, args, tool, review, (now) => ({
        replaces: entry.key,
        changedBy: sameData(now, action.args) ? "schema" : note.changedBy,
      }));
    }
    // A call that is re-approved may have been cut off under the old schema, so it must not reuse that idempotency key.
    const unchanged = (asMade && note.replaces === undefined) || sameData(args, call.args);
    return run(unchanged ? call.args : args);
  }
}
