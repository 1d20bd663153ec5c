import type { Runtime } from "@pawl/graph";
import { isToolMessage, latestTurn } from "@pawl/messages";
import type { RunnableTool } from "@pawl/tools";
import type { JumpTarget } from "./middleware/types.ts";
import type { LoopState } from "./options.ts";
import { isReminder } from "./structured/answer-format.ts";

/** After a reply and its hooks, which may have answered some of the calls, or all. */
export function afterReply({ messages }: LoopState): JumpTarget {
  if (latestTurn(messages)?.open.length) return "tools";
  const last = messages.at(-1);
  return last && (isToolMessage(last) || isReminder(last)) ? "model" : "end";
}

/** Where an agent goes next. */
export class Routes {
  readonly #direct: ReadonlySet<string>;
  readonly #structured: boolean;
  /** A node and its router share their runtime, so a jump needs no key in the state. */
  readonly #jumps = new WeakMap<Runtime, JumpTarget>();

  constructor(tools: readonly RunnableTool[], structured: boolean) {
    this.#direct = new Set(tools.filter((tool) => tool.returnDirect).map((tool) => tool.name));
    this.#structured = structured;
  }

  get mayEndAfterTools(): boolean {
    return this.#structured || this.#direct.size > 0;
  }

  /** Makes the running node's router choose `target`, whatever the state says. */
  jump(runtime: Runtime, target: JumpTarget | undefined): void {
    if (target !== undefined) this.#jumps.set(runtime, target);
  }

  jumpOf(runtime: Runtime): JumpTarget | undefined {
    return this.#jumps.get(runtime);
  }

  /** The end only when every call succeeded, and the turn gave the structured answer or called only direct tools. */
  afterTools({ messages, structuredResponse }: LoopState): JumpTarget {
    const turn = latestTurn(messages);
    const calls = turn?.message.tool_calls ?? [];
    if (!turn || calls.length === 0 || turn.message.invalid_tool_calls?.length) return "model";
    const final =
      (this.#structured && structuredResponse !== undefined) || calls.every(({ name }) => this.#direct.has(name));
    return final && turn.answers.every(({ status }) => status !== "error") ? "end" : "model";
  }
}
