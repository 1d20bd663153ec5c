import { END } from "@pawl/graph";
import { isToolMessage } from "@pawl/messages";
import { latestTurn } from "@pawl/tools";
import type { LoopState } from "./options.ts";

/** After `postModelHook`, which may have answered some of the calls, or all. */
export function afterHook({ messages }: LoopState, entry: string): string {
  if (latestTurn(messages)?.open.length) return "tools";
  return isToolMessage(messages.at(-1)) ? entry : END;
}

/** After the tools: the end only when every call of the turn was to a `direct` tool and succeeded. */
export function afterTools({ messages }: LoopState, direct: ReadonlySet<string>, entry: string): string {
  const turn = latestTurn(messages);
  const calls = turn?.message.tool_calls ?? [];
  if (!turn || calls.length === 0 || turn.message.invalid_tool_calls?.length) return entry;
  const done = calls.every(({ name }) => direct.has(name)) && turn.answers.every(({ status }) => status !== "error");
  return done ? END : entry;
}
