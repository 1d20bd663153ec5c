import { defined, type Fields, PawlError, quote } from "@pawl/base";
import { type Checkpointer, WITHHELD } from "@pawl/graph";
import { type AIMessage, type BaseMessage, coerceMessage, copyMessage } from "@pawl/messages";
import { readRequest, SentCall, sendAgain } from "@pawl/models";
import { type CallAddress, CallSearch, type FoundCall } from "./engine/call-search.ts";
import type { CodeOptions } from "./engine/options.ts";
import { replayThread } from "./engine/replay-thread.ts";
import { compiledGraph, type Replayable } from "./source.ts";
import { readThread } from "./thread/stored-thread.ts";

/** A message of the saved request, by its place there and perhaps with another text, or a new one. */
export type EditedMessage =
  | { from: number; text?: string | undefined }
  | { role: "system" | "human" | "ai"; text: string };

/** Which model call to make again, and with what changes. */
export interface TryOptions extends CallAddress, Pick<CodeOptions, "context" | "configurable" | "store"> {
  checkpointer: Checkpointer;
  threadId: string;
  /** In place of the saved request's. */
  messages?: readonly EditedMessage[] | undefined;
  /** Overrides the call's own settings. Null removes one. */
  settings?: Readonly<Fields> | undefined;
  /** Lets the user's own nodes, tools and tasks on the way to the call run, up to it. */
  runCode?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

/** What a model gave for an edited request. */
export interface TriedCall {
  readonly reply: AIMessage;
  readonly model: string;
  /** The parts of the request that the current code sends differently from the saved call. */
  readonly changed: ("settings" | "tools")[];
}

/** A saved model call cannot be made again, or its model failed. */
export class TryCallError extends PawlError {
  override name = "TryCallError";
}

const PLACEHOLDER = /⟦[^⟦⟧]*⟧/g;

/** A client cannot be saved, so the code on the way to the call is replayed until it makes that call. */
async function findCall(graph: Replayable, options: TryOptions): Promise<FoundCall & Pick<CallSearch, "target">> {
  const { checkpointer, threadId, runCode = false, context, configurable, store } = options;
  const thread = await readThread(checkpointer, threadId);
  const search = new CallSearch(thread, options, runCode);
  if (search.target === undefined) {
    const message =
      "The thread has not saved this call. It saves a call through chatModel once its node has ended or paused, " +
      "unless the node was stopped, its graph has no checkpointer, or its step was pruned.";
    throw new TryCallError("CALL_NOT_SAVED", message);
  }
  if (search.target.exchange.request?.[0]?.includes(WITHHELD)) {
    throw new TryCallError("CALL_NOT_SAVED", "The text of this request was not saved, so it cannot be sent again.");
  }
  const compiled = compiledGraph(graph, "tryModelCall");
  const { difference, skipped } = await replayThread(compiled, thread, { context, configurable, store }, { search });
  if (search.found !== undefined) return { ...search.found, target: search.target };
  if (search.blockedBy !== undefined && !runCode) {
    const message = `The call is made by your own code in ${quote(search.blockedBy)}, which must run up to the call to find its model.`;
    throw new TryCallError("CALL_NEEDS_CODE", message);
  }
  // A difference's detail may quote the context.
  const reason = difference?.summary ?? skipped[0]?.reason ?? "It was part of an attempt that failed and was repeated.";
  throw new TryCallError("CALL_NOT_REACHED", `Today's code does not come to this call. ${reason}`);
}

/** A message with `text` in place of all its text. Its images, reasoning and tool calls stay. */
function withText(message: BaseMessage, text: string): BaseMessage {
  const { content } = message;
  if (typeof content === "string") return copyMessage(message, { content: text });
  const first = content.findIndex(({ type }) => type === "text");
  const blocks = content.flatMap((block, at) =>
    at === first ? { ...block, text } : block.type === "text" ? [] : block,
  );
  return copyMessage(message, { content: first < 0 ? [{ type: "text", text }, ...blocks] : blocks });
}

/** Makes one model call of a thread again, with today's model and tools. It runs no tool, and writes nothing. */
export async function tryModelCall(graph: Replayable, options: TryOptions): Promise<TriedCall> {
  const { call, texts, hidden, target } = await findCall(graph, options);
  const {
    exchange: { request: saved = [] },
    state,
  } = target as NonNullable<CallSearch["target"]>;
  const original = readRequest(saved, state, (json) => hidden.reveal(json)).messages;
  // An edit gets only the values that the request had, and cannot name others of the context.
  const known = new Set(saved.join("").match(PLACEHOLDER));
  const unknown = new Set([...known].filter((one) => hidden.reveal(JSON.stringify(one)) === JSON.stringify(one)));
  const revealed = (text: string): string =>
    text.replace(PLACEHOLDER, (one) => (known.has(one) ? JSON.parse(hidden.reveal(JSON.stringify(one))) : one));

  const messages =
    options.messages?.map((edit) => {
      if ("role" in edit) return coerceMessage({ type: edit.role, content: revealed(edit.text) } as never);
      const message = original[edit.from];
      if (message === undefined) {
        throw new TryCallError(
          "NO_SUCH_MESSAGE",
          `The request has no message ${edit.from}. It has ${original.length}, counted from 0.`,
        );
      }
      return edit.text === undefined ? message : withText(message, revealed(edit.text));
    }) ?? original;
  const sent = unknown.size === 0 ? "" : JSON.stringify(messages);
  const lacking = [...unknown].find((one) => sent.includes(one));
  if (lacking !== undefined) {
    throw new TryCallError("MISSING_CONTEXT", `The value of ${lacking} is no longer known. Type a value in its place.`);
  }

  const settings = Object.entries(defined(options.settings ?? {})).map(([name, value]) => [name, value ?? undefined]);
  const edited = new SentCall(call.client, messages, { ...call.options, ...Object.fromEntries(settings) });
  const reply = await sendAgain(edited, undefined, options.signal).catch((cause: unknown) => {
    throw new TryCallError("MODEL_FAILED", cause instanceof Error ? cause.message : String(cause), { cause });
  });
  const changed = (["settings", "tools"] as const).filter((_, part) => texts[part] !== saved[part]);
  return { reply, model: call.client.modelId, changed };
}
