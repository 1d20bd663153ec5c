import type { Loose } from "@pawl/base";
import {
  type Checkpointer,
  fromExchangeText,
  HiddenValues,
  hiddenSources,
  type SavedCheckpoint,
  type SavedError,
  tasksOf,
} from "@pawl/graph";
import type { AIMessage } from "@pawl/messages";
import { readReply, readRequest, type SavedRequest } from "@pawl/models";
import { exchangesOf } from "./saved-exchanges.ts";
import { readThread } from "./stored-thread.ts";

/** A model call that a thread has made. */
export interface SavedModelCall extends SavedRequest {
  readonly ns: string;
  readonly checkpointId: string;
  readonly node: string;
  /** When it was made, in milliseconds since the epoch. */
  readonly at: number;
  readonly reply: AIMessage | undefined;
  readonly error: SavedError | undefined;
}

/** The model calls of one step, as its checkpointer has it. It needs no graph, and no other step. */
function modelCallsOf(saved: SavedCheckpoint, hidden: HiddenValues = new HiddenValues({})): SavedModelCall[] {
  const { ns, id: checkpointId } = saved.checkpoint;
  const reveal = (json: string): string => hidden.reveal(json);
  const calls = exchangesOf(saved).filter(({ exchange }) => exchange.of === "model");
  calls.sort((a, b) => a.exchange.at - b.exchange.at || a.exchange.n - b.exchange.n);
  return calls.map(({ exchange, task, result, state }) => {
    const error = exchange.error && (fromExchangeText(reveal(exchange.error)) as SavedError);
    return {
      ns,
      checkpointId,
      node: tasksOf(saved)[task]?.node as string,
      at: exchange.at,
      ...readRequest(exchange.request ?? [], state, reveal),
      reply: readReply(exchange, result, reveal),
      error: error ? { name: error.name, message: error.message } : undefined,
    };
  });
}

/** Each model call of a thread with what it was sent, oldest first. Context values that are not given are placeholders. */
export async function savedModelCalls(
  checkpointer: Checkpointer,
  threadId: string,
  { context, configurable = {} }: { context?: Loose; configurable?: Loose } = {},
): Promise<SavedModelCall[]> {
  const hidden = new HiddenValues(hiddenSources(context, configurable));
  const { steps } = await readThread(checkpointer, threadId);
  return steps.flatMap((saved) => modelCallsOf(saved, hidden)).sort((a, b) => a.at - b.at);
}
