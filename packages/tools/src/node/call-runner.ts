import type { Loose } from "@pawl/base";
import { type CallTrace, type Command, currentTask, type Runtime, type TaskScope } from "@pawl/graph";
import {
  answerToolCall,
  type OpenCall,
  type SavedCall,
  savedCall,
  type ToolCall,
  type ToolMessage,
  type ToolOutcome,
} from "@pawl/messages";
import { type ApprovalOutcome, CallApproval } from "../approval/call-approval.ts";
import type { Review } from "../approval/request.ts";
import type { ReviewPolicy, Verdict } from "../approval/turn-review.ts";
import { type CallRequest, toolRunUnit } from "../call-request.ts";
import { markApproved } from "../define/approval-guard.ts";
import { endTrace } from "../end-trace.ts";
import {
  InvalidToolCallError,
  InvalidToolResultError,
  ToolInputParsingException,
  ToolTimeoutError,
  UnknownToolError,
} from "../errors.ts";
import type { RunnableTool } from "../tool-list.ts";
import { CallRuntime, type CallSite } from "../tool-runtime.ts";
import { withTimeout } from "./call-limits.ts";
import { answerError, type ToolErrorHandling } from "./error-handling.ts";
import { isLangChainTool, runTool, toOutcome } from "./run-tool.ts";
import { runWrapper, type Wrapper } from "./wrappers.ts";

type Returned = ToolMessage | Command | Command[];

type LateReview = () => Promise<Review | undefined>;

/** Code around a tool call. */
export type WrapToolCall = Wrapper<CallRequest, Returned>;

/** How calls are run. */
export interface CallOptions {
  readonly handleToolErrors?: ToolErrorHandling | undefined;
  readonly timeout?: number | undefined;
  readonly review?: ReviewPolicy | undefined;
}

/** What is known of one call while it runs. */
interface Progress {
  readonly site: CallSite;
  /** That of the call's unit; undefined outside a run. */
  readonly scope: TaskScope | undefined;
  readonly approval: CallApproval;
  /** The call as a person changed it. */
  edited?: ToolCall;
  /** What the tool threw, as opposed to what a wrapper did. */
  toolErrors?: Set<unknown>;
}

function startTrace(
  scope: TaskScope | undefined,
  call: ToolCall,
  tool?: RunnableTool,
  site?: CallSite,
): CallTrace | undefined {
  if (!scope?.listening("call:start")) return undefined;
  return scope.startCall({
    kind: "tool",
    name: call.name,
    input: call.args,
    attributes: { toolCallId: call.id },
    reportsItself: tool && isLangChainTool(tool),
    config: { tags: site?.tags, metadata: (tool as Loose | undefined)?.metadata },
  });
}

/** Answers a call without running its tool, or throws, and reports it to listeners like any other call. */
function withoutTool(scope: TaskScope | undefined, call: ToolCall, outcome: ToolMessage | Error): Promise<ToolOutcome> {
  const trace = startTrace(scope, call);
  return endTrace(outcome instanceof Error ? Promise.reject(outcome) : Promise.resolve(outcome), () => trace);
}

function refusalOf(ruling: Exclude<ApprovalOutcome, { type: "run" }>, call: ToolCall): ToolMessage | Error {
  if (ruling.type === "invalid") return new ToolInputParsingException(call.name, ruling.problem);
  if (ruling.type === "respond") return answerToolCall(call, ruling.message, "success");
  return answerToolCall(call, ruling.message || "A person rejected this call. It did not run.", "error");
}

/** Takes one call through wrappers, approval, the tool and error handling. */
export class CallRunner {
  readonly #tools: ReadonlyMap<string, RunnableTool>;
  readonly #options: CallOptions;
  readonly #wrappers: readonly WrapToolCall[];

  constructor(tools: ReadonlyMap<string, RunnableTool>, options: CallOptions, wrappers: readonly WrapToolCall[]) {
    this.#tools = tools;
    this.#options = options;
    this.#wrappers = wrappers;
  }

  /** The body of a call's durable unit. A handled error is its result, and so is saved like any other. */
  async settle({ call: asked, problem }: OpenCall, site: CallSite, verdict: Verdict | undefined): Promise<SavedCall> {
    const scope = currentTask();
    const signal = scope?.signal ?? site.signal;
    signal?.throwIfAborted();
    const call: ToolCall = asked.type === "tool_call" ? asked : { ...asked, type: "tool_call" };
    const progress: Progress = { site, scope, approval: new CallApproval(scope, site, verdict) };
    let outcome: ToolOutcome;
    try {
      outcome = await (problem === undefined
        ? this.#start(call, verdict, progress)
        : withoutTool(scope, call, new InvalidToolCallError(call.name, problem)));
    } catch (error) {
      if (signal?.aborted || progress.toolErrors?.has(error) === false) throw error;
      outcome = await answerError(this.#options.handleToolErrors ?? true, progress.edited ?? call, error);
    }
    return savedCall(outcome, progress.edited);
  }

  /** Applies the turn's review, which comes before the wrappers. */
  #start(asked: ToolCall, verdict: Verdict | undefined, progress: Progress): Promise<ToolOutcome> {
    const decision = verdict?.type === "decided" ? verdict.decision : verdict;
    if (decision?.type === "reject" || decision?.type === "respond" || decision?.type === "invalid") {
      return withoutTool(progress.scope, asked, refusalOf(decision, asked));
    }
    if (decision?.type === "edit") progress.edited = { ...asked, args: decision.editedAction.args };
    const call = progress.edited ?? asked;
    const tool = this.#tools.get(call.name);
    return this.#wrappers.length === 0 ? this.#gate(call, tool, progress) : this.#wrapped(call, tool, progress);
  }

  async #wrapped(call: ToolCall, tool: RunnableTool | undefined, progress: Progress): Promise<ToolOutcome> {
    const toolErrors = new Set<unknown>();
    progress.toolErrors = toolErrors;
    const runtime = progress.scope?.runtime ?? (new CallRuntime(call, progress.site) as unknown as Runtime);
    const state = progress.site.state as Loose;
    const { review } = this.#options;
    const innermost = async ({ toolCall, tool: given }: CallRequest): Promise<Returned> => {
      const sent: ToolCall = toolCall.type === "tool_call" ? toolCall : { ...toolCall, type: "tool_call" };
      const chosen = given === tool ? this.#tools.get(sent.name) : given;
      // The turn's review saw only the node's own tools, under the names that the model used.
      const isUnseen = tool === undefined || sent.name !== call.name;
      const lateReview =
        isUnseen && review?.covers(sent.name)
          ? () => review.review({ toolCall: sent, tool: chosen, state, runtime })
          : undefined;
      try {
        const outcome = await this.#gate(sent, chosen, progress, lateReview);
        return Array.isArray(outcome) && outcome.length === 1 ? (outcome[0] as Command) : outcome;
      } catch (error) {
        toolErrors.add(error);
        throw error;
      }
    };
    const from = (depth: number, request: CallRequest): Promise<Returned> => {
      const wrapper = this.#wrappers[depth];
      return wrapper ? runWrapper(wrapper, request, (passed) => from(depth + 1, passed)) : innermost(request);
    };
    const returned = await from(0, { toolCall: call, tool, state, runtime });
    if (returned === undefined) {
      throw new InvalidToolResultError(call.name, "got no result from a wrapToolCall. Return handler(request).");
    }
    return toOutcome(call, returned);
  }

  /** Approval comes after the wrappers, so that what a person sees is what runs. */
  #gate(
    call: ToolCall,
    tool: RunnableTool | undefined,
    progress: Progress,
    lateReview?: LateReview,
  ): Promise<ToolOutcome> {
    if (!tool) return withoutTool(progress.scope, call, new UnknownToolError(call.name, [...this.#tools.keys()]));
    return lateReview !== undefined || progress.approval.concerns(tool)
      ? this.#runIfApproved(call, tool, progress, lateReview)
      : this.#run(call, tool, progress);
  }

  async #runIfApproved(
    call: ToolCall,
    tool: RunnableTool,
    progress: Progress,
    lateReview?: LateReview,
  ): Promise<ToolOutcome> {
    const ruling = await progress.approval.rule(call, tool, lateReview);
    if (ruling.type !== "run") return withoutTool(progress.scope, call, refusalOf(ruling, call));
    const decided = { ...call, args: ruling.args };
    if (ruling.args !== call.args) progress.edited = decided;
    try {
      return await this.#run(markApproved(decided), tool, progress);
    } catch (error) {
      ruling.giveBack?.();
      throw error;
    }
  }

  #run(call: ToolCall, tool: RunnableTool, { scope, site, edited }: Progress): Promise<ToolOutcome> {
    const { timeout } = this.#options;
    const run = (signal: AbortSignal | undefined): Promise<ToolOutcome> =>
      runTool(tool, call, new CallRuntime(call, signal === site.signal ? site : { ...site, signal }));
    if (scope === undefined)
      return timeout === undefined ? run(site.signal) : withTimeout(call.name, timeout, site.signal, run);

    let trace: CallTrace | undefined;
    const traced = (): Promise<ToolOutcome> => {
      const unit = currentTask();
      trace = startTrace(unit, call, tool, site);
      return trace === undefined ? run(unit?.signal) : trace.within(() => run(unit?.signal));
    };
    const wrappers = this.#wrappers.length;
    // Without a thread or wrappers, the tool needs no unit besides that of its call, since no deploy can add a wrapper.
    const isUnit = scope.canPause || wrappers > 0 || timeout !== undefined;
    const limit =
      timeout === undefined ? undefined : { ms: timeout, error: () => new ToolTimeoutError(call.name, timeout) };
    const spec = isUnit ? toolRunUnit(call, wrappers, limit, tool.runsInReplay) : undefined;
    const outcome = spec ? scope.runUnit<ToolOutcome>(edited ? { ...spec, edited: true } : spec, traced) : traced();
    return scope.listening("call:start") ? endTrace(outcome, () => trace) : outcome;
  }
}
