import { isPlainObject, type Loose } from "@pawl/base";
import { describeError } from "../../checkpoint/step-log.ts";
import type { BlockInfo, RunEvent } from "../run-event.ts";

/** Takes the data of a `messages` event. */
export type SendMessageData = (data: Loose) => void;

/** The blocks that are streamed piece by piece. Any other is sent whole. */
const STREAMED = ["text", "reasoning", "tool_call"];

function emptyBlock({ kind, toolCallId, name }: Pick<BlockInfo, "kind" | "toolCallId" | "name">): Loose {
  return kind === "tool_call"
    ? { type: "tool_call_chunk", id: toolCallId, name, args: "" }
    : { type: kind, [kind]: "" };
}

const deltaOf = (kind: BlockInfo["kind"], piece: string): Loose =>
  kind === "tool_call" ? { type: "tool-call-delta", args: piece } : { type: `${kind}-delta`, [kind]: piece };

/** Arguments that were cut off are never repaired. */
function finishedCall(id: string | undefined, name: string | undefined, text: string): Loose {
  try {
    const args: unknown = text.trim() === "" ? {} : JSON.parse(text);
    if (isPlainObject(args)) return { type: "tool_call", id, name, args };
  } catch {
    // It is reported below, as is JSON that is not an object.
  }
  return { type: "invalid_tool_call", id, name, args: text, error: "The arguments are not a JSON object." };
}

/** Writes one message as the `messages` events of the protocol. */
export class MessageFrames {
  readonly #send: SendMessageData;
  readonly #indexes = new Map<string, number>();
  #count = 0;

  constructor(send: SendMessageData, { id, type }: Loose) {
    this.#send = send;
    send({ event: "message-start", id, role: type });
  }

  addBlock(event: Extract<RunEvent, { blockId: string }>): void {
    if (event.type === "block:start") this.#indexes.set(event.blockId, this.#count++);
    const index = this.#indexes.get(event.blockId);
    if (event.type === "block:start") this.#send({ event: "content-block-start", index, content: emptyBlock(event) });
    else if (event.type === "block:delta") {
      this.#send({ event: "content-block-delta", index, delta: deltaOf(event.kind, event.delta) });
    } else if (!("error" in event)) {
      const { kind, toolCallId, name, content: text } = event;
      const content = kind === "tool_call" ? finishedCall(toolCallId, name, text) : { type: kind, [kind]: text };
      this.#send({ event: "content-block-finish", index, content });
    }
  }

  #addWhole(content: Loose): void {
    const index = this.#count++;
    const kind = content.type as BlockInfo["kind"];
    if (STREAMED.includes(kind)) {
      const piece = kind === "tool_call" ? JSON.stringify(content.args) : content[kind];
      const empty = emptyBlock({ kind, toolCallId: content.id, name: content.name });
      this.#send({ event: "content-block-start", index, content: empty });
      if (piece) this.#send({ event: "content-block-delta", index, delta: deltaOf(kind, piece) });
    } else this.#send({ event: "content-block-start", index, content });
    this.#send({ event: "content-block-finish", index, content });
  }

  /** Sends the blocks of the whole message that have not been streamed, and its end. */
  finish(message: Loose | undefined, wasStreamed: boolean): void {
    for (const block of message?.contentBlocks ?? []) {
      if (!(wasStreamed && STREAMED.includes(block.type))) this.#addWhole(block);
    }
    const usage = message?.usage_metadata;
    this.#send({ event: "message-finish", ...(usage && { usage }), responseMetadata: message?.response_metadata });
  }

  fail(error: unknown): void {
    this.#send({ event: "error", message: describeError(error).message });
  }
}
