import type { Loose } from "@pawl/base";
import { Command, END } from "@pawl/graph";
import { isToolMessage, latestToolTurn } from "@pawl/messages";
import type { RunnableTool } from "@pawl/tools";
import type { JumpTarget } from "../middleware/types.ts";
import { isReminder } from "../structured/answer-format.ts";
import type { LoopState } from "./loop-state.ts";

/** Where to go after a reply and its hooks. The hooks may have answered some or all of the tool calls. */
export function afterReply({ messages }: LoopState): JumpTarget {
  if (latestToolTurn(messages)?.open.length) return "tools";
  const last = messages.at(-1);
  return last && (isToolMessage(last) || isReminder(last)) ? "model" : "end";
}

/** Whether a model call's update holds a reply that Anthropic paused. Sending it back continues it. */
export function isPausedTurn(update: Loose | undefined): boolean {
  const reply: Loose | undefined = update?.messages?.[0];
  return reply?.response_metadata?.raw_finish_reason === "pause_turn" && !reply.tool_calls?.length;
}

/** Where an agent goes next. */
export class Routes {
  readonly #direct: ReadonlySet<string>;
  readonly #structured: boolean;
  readonly #entry: string;

  /** `entry` is the node with which each model call starts. */
  constructor(tools: readonly RunnableTool[], structured: boolean, entry: string) {
    this.#entry = entry;
    this.#direct = new Set(tools.filter((tool) => tool.returnDirect).map((tool) => tool.name));
    this.#structured = structured;
  }

  get mayEndAfterTools(): boolean {
    return this.#structured || this.#direct.size > 0;
  }

  /** The node that a target stands for. */
  nodeOf(target: JumpTarget): string {
    if (target === "model") return this.#entry;
    return target === "end" ? END : "tools";
  }

  /** Goes to `target` whatever the state says, as the node's router is then not asked. */
  jump(target: JumpTarget): Command {
    return new Command({ goto: this.nodeOf(target), skipEdges: true });
  }

  /**
   * Ends the run only if every call succeeded, and the turn gave the structured answer or called only `returnDirect`
   * tools.
   */
  afterTools({ messages, structuredResponse }: LoopState): JumpTarget {
    const turn = latestToolTurn(messages);
    const calls = turn?.message.tool_calls ?? [];
    if (!turn || calls.length === 0 || turn.message.invalid_tool_calls?.length) return "model";
    const final =
      (this.#structured && structuredResponse !== undefined) || calls.every(({ name }) => this.#direct.has(name));
    return final && turn.answers.every(({ status }) => status !== "error") ? "end" : "model";
  }
}
