import type { Loose } from "@pawl/base";
import { type Command, currentTask, durable, type Runtime, type TaskScope } from "@pawl/graph";
import type { ToolCall, ToolMessage } from "@pawl/messages";
import { clear, isCleared } from "./approval/clearance.ts";
import { type SavedCall, savedCall } from "./approval/edited-call.ts";
import { reviewCall, type Verdict } from "./approval/review.ts";
import { withTimeout } from "./call-limits.ts";
import { answerError } from "./error-handling.ts";
import { InvalidToolCallError, InvalidToolResultError, ToolInputParsingException, UnknownToolError } from "./errors.ts";
import { runTool, toOutcome } from "./run-tool.ts";
import type { RunnableTool } from "./tool-list.ts";
import type { ToolNodeOptions } from "./tool-node.ts";
import { answer } from "./tool-result.ts";
import { CallRuntime, type CallSite } from "./tool-runtime.ts";
import type { OpenCall } from "./turn.ts";
import type { Outcome } from "./turn-writes.ts";
import { type Wrapper, wrap } from "./wrappers.ts";

/** One call, as middleware sees it. */
export interface CallRequest<State = Loose, Context = Loose> {
  toolCall: ToolCall;
  /** Undefined when the agent has no tool of that name. Pass one on to have it run. */
  tool: RunnableTool | undefined;
  state: State;
  runtime: Runtime<Context>;
}

type Returned = ToolMessage | Command | Command[];

export type WrapToolCall = Wrapper<CallRequest, Returned>;

/** What is known of one call while it runs. */
interface Progress {
  readonly site: CallSite;
  /** The call as a person changed it. */
  edited?: ToolCall;
  /** What the tool threw, as opposed to what a wrapper did. */
  toolErrors?: Set<unknown>;
}

async function traced(call: ToolCall, work: () => Promise<Outcome> | Outcome): Promise<Outcome> {
  const task = currentTask();
  const trace = task?.listening("call:start")
    ? task.startCall({ kind: "tool", name: call.name, input: call.args, attributes: { toolCallId: call.id } })
    : undefined;
  try {
    const outcome = await (trace ? trace.within(work) : work());
    trace?.end({ output: outcome });
    return outcome;
  } catch (error) {
    trace?.fail(error);
    throw error;
  }
}

const refuse = (call: ToolCall, error: Error): Promise<Outcome> => traced(call, () => Promise.reject(error));

/** Goes on to `run` only with a call that a person approved or edited. */
function follow(
  verdict: Verdict,
  call: ToolCall,
  progress: Progress,
  run: (call: ToolCall) => Promise<Outcome>,
): Promise<Outcome> {
  switch (verdict.type) {
    case "approve":
      return run(clear(call));
    case "edit":
      progress.edited = { ...call, args: verdict.editedAction.args };
      return run(clear(progress.edited));
    case "respond":
      return traced(call, () => answer(call, verdict.message, "success"));
    case "reject":
      return traced(call, () =>
        answer(call, verdict.message || "A person rejected this call. It did not run.", "error"),
      );
    case "invalid":
      return refuse(call, new ToolInputParsingException(call.name, verdict.problem));
  }
}

/** Takes one call through wrappers, approval, the tool and error handling. */
export class CallRunner {
  readonly #tools: ReadonlyMap<string, RunnableTool>;
  readonly #options: ToolNodeOptions;
  readonly #wrappers: readonly WrapToolCall[];

  constructor(tools: ReadonlyMap<string, RunnableTool>, options: ToolNodeOptions, wrappers: readonly WrapToolCall[]) {
    this.#tools = tools;
    this.#options = options;
    this.#wrappers = wrappers;
  }

  /** The body of a call's durable unit. A handled error is its result, and so is saved like any other. */
  async settle({ call: asked, problem }: OpenCall, site: CallSite, verdict: Verdict | undefined): Promise<SavedCall> {
    site.signal?.throwIfAborted();
    const call: ToolCall = asked.type === "tool_call" ? asked : { ...asked, type: "tool_call" };
    const progress: Progress = { site };
    let outcome: Outcome;
    try {
      if (problem !== undefined) outcome = await refuse(call, new InvalidToolCallError(call.name, problem));
      else if (verdict) outcome = await follow(verdict, call, progress, (decided) => this.#start(decided, progress));
      else outcome = await this.#start(call, progress);
    } catch (error) {
      if (site.signal?.aborted || progress.toolErrors?.has(error) === false) throw error;
      outcome = await answerError(this.#options.handleToolErrors ?? true, progress.edited ?? call, error);
    }
    return savedCall(outcome, progress.edited);
  }

  #start(call: ToolCall, progress: Progress): Promise<Outcome> {
    const tool = this.#tools.get(call.name);
    return this.#wrappers.length === 0 ? this.#gate(call, tool, progress) : this.#wrapped(call, tool, progress);
  }

  async #wrapped(call: ToolCall, tool: RunnableTool | undefined, progress: Progress): Promise<Outcome> {
    const toolErrors = new Set<unknown>();
    progress.toolErrors = toolErrors;
    const innermost = async ({ toolCall, tool: given }: CallRequest): Promise<Returned> => {
      const sent: ToolCall = toolCall.type === "tool_call" ? toolCall : { ...toolCall, type: "tool_call" };
      const chosen = given === tool ? this.#tools.get(sent.name) : given;
      try {
        const outcome = await this.#gate(sent, chosen, progress);
        return Array.isArray(outcome) && outcome.length === 1 ? (outcome[0] as Command) : outcome;
      } catch (error) {
        toolErrors.add(error);
        throw error;
      }
    };
    const from = (depth: number, request: CallRequest): Promise<Returned> => {
      const wrapper = this.#wrappers[depth];
      return wrapper ? wrap(wrapper, request, (passed) => from(depth + 1, passed)) : innermost(request);
    };
    const { runtime } = currentTask() as TaskScope;
    const returned = await from(0, { toolCall: call, tool, state: progress.site.state as Loose, runtime });
    if (returned === undefined) {
      throw new InvalidToolResultError(call.name, "got no result from a wrapToolCall. Return handler(request).");
    }
    return toOutcome(call, returned);
  }

  /** Approval comes after the wrappers, so that what a person sees is what runs. */
  #gate(call: ToolCall, tool: RunnableTool | undefined, progress: Progress): Promise<Outcome> {
    if (!tool) return refuse(call, new UnknownToolError(call.name, [...this.#tools.keys()]));
    const run = (decided: ToolCall): Promise<Outcome> => this.#run(decided, tool, progress.site);
    if (!tool.needsApproval || isCleared(call)) return run(call);
    return reviewCall(call, tool, progress.site).then((verdict) => follow(verdict, call, progress, run));
  }

  #run(call: ToolCall, tool: RunnableTool, site: CallSite): Promise<Outcome> {
    const { timeout } = this.#options;
    const run = (): Promise<Outcome> =>
      timeout === undefined
        ? runTool(tool, call, new CallRuntime(call, site))
        : withTimeout(call.name, timeout, site.signal, (signal) =>
            runTool(tool, call, new CallRuntime(call, { ...site, signal })),
          );
    // A wrapper may pause or fail once the tool has finished, so there the result is saved at once.
    return this.#wrappers.length === 0 ? traced(call, run) : durable("tool", () => traced(call, run));
  }
}
