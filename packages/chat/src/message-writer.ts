import type { Interrupt, RunEvent } from "@pawl/graph";
import { type AIMessage, type FinishReason, finishReasonOf } from "@pawl/messages";
import { approvalsIn } from "./approvals.ts";
import { CallParts } from "./call-parts.ts";
import { filesOf, sourcesOf } from "./reply-parts.ts";
import type { UiChunk } from "./ui-chunk.ts";
import type { UiMessage } from "./ui-messages.ts";

const STREAMED_BLOCKS = new Set(["text", "reasoning", "tool_call"]);

/** Marks the text of a failed model call. The protocol of AI SDK 6 cannot take a part back. */
const DISCARDED = { providerMetadata: { pawl: { discarded: true } } };

/** Writes one assistant message, in an order that the AI SDK's reader accepts. */
export class MessageWriter {
  readonly calls: CallParts;
  /** That of the latest reply that was shown. */
  finishReason: FinishReason = "stop";
  readonly #send: (chunk: UiChunk) => void;
  /** The open text and reasoning parts, by the id of their block. */
  readonly #parts = new Map<string, { kind: string; id: string; callId: string | undefined }>();
  /** The ids of the text parts that running model calls have written, by call. They end when their call does. */
  readonly #written = new Map<string, string[]>();
  /** Those of calls that failed. They are discarded if another reply follows. */
  readonly #failed: string[] = [];
  readonly #sourceIds = new Set<unknown>();
  #partCount = 0;
  #inStep = false;

  constructor(send: (chunk: UiChunk) => void, continues: UiMessage | undefined, canPause: boolean) {
    this.#send = send;
    this.calls = new CallParts(send, continues, canPause);
  }

  #endTexts(ids: readonly string[], mark?: typeof DISCARDED): void {
    for (const id of ids) this.#send({ type: "text-end", id, ...mark });
  }

  #startStep(): void {
    this.#endTexts(this.#failed.splice(0), DISCARDED);
    // Replies that overlap share a step, since the reader forgets open parts when one ends.
    if (this.#parts.size + this.#written.size > 0 || this.calls.isStreaming) return;
    if (this.#inStep) this.#send({ type: "finish-step" });
    this.#send({ type: "start-step" });
    this.#inStep = true;
    this.calls.stepStarted();
  }

  /**
   * Starts a part for text or reasoning. The first block of a reply, of whatever kind, starts a step. `callId` is the
   * model call that is writing it, if any.
   */
  startBlock({ blockId, kind, index }: Extract<RunEvent, { type: "block:start" }>, callId?: string): void {
    if (index === 0) this.#startStep();
    if (kind === "tool_call") return;
    const id = String(this.#partCount++);
    this.#parts.set(blockId, { kind, id, callId });
    this.#send({ type: `${kind}-start`, id });
  }

  addToBlock(blockId: string, delta: string): void {
    const part = this.#parts.get(blockId);
    if (part) this.#send({ type: `${part.kind}-delta`, id: part.id, delta });
    else this.calls.addToDraft(blockId, delta);
  }

  endBlock(blockId: string): void {
    const part = this.#parts.get(blockId);
    if (part === undefined) return;
    this.#parts.delete(blockId);
    const { kind, id, callId } = part;
    if (kind !== "text" || callId === undefined) this.#send({ type: `${kind}-end`, id });
    else this.#written.set(callId, [...(this.#written.get(callId) ?? []), id]);
  }

  /** Ends the text of a model call, or sets it aside if the call failed. */
  endCall(callId: string, failed: boolean): void {
    const ids = this.#written.get(callId) ?? [];
    this.#written.delete(callId);
    if (failed) this.#failed.push(...ids);
    else this.#endTexts(ids);
  }

  /** Adds what is known only of a whole reply: its files, its sources and why it ended. */
  endReply(reply: AIMessage): void {
    this.finishReason = finishReasonOf(reply);
    const files = filesOf(reply);
    if (files.length > 0 && !reply.contentBlocks.some(({ type }) => STREAMED_BLOCKS.has(type))) this.#startStep();
    for (const file of files) this.#send(file);
    for (const source of sourcesOf(reply)) {
      if (!this.#sourceIds.has(source.sourceId)) this.#send(source);
      this.#sourceIds.add(source.sourceId);
    }
  }

  /** Sends a paused run's interrupts to the client. */
  ask(questions: readonly Interrupt[]): void {
    this.calls.requestApproval(questions.flatMap(approvalsIn), () => this.#startStep());
    for (const { id, value } of questions.filter((question) => approvalsIn(question).length === 0)) {
      this.#send({ type: "data-interrupt", id, data: value ?? null });
    }
  }

  /** Ends the open parts and the step. */
  close(): void {
    for (const blockId of this.#parts.keys()) this.endBlock(blockId);
    for (const callId of this.#written.keys()) this.endCall(callId, false);
    this.#endTexts(this.#failed.splice(0));
    if (this.#inStep) this.#send({ type: "finish-step" });
    this.#inStep = false;
  }
}
