import type { AIMessageChunk } from "@pawl/messages";
import type { TraceEvent, TraceOrigin } from "./format.ts";

/** How long tokens are gathered before they become an event. */
const BATCH_MS = 50;

type Batch = TraceEvent<"tokens">;

function addChunk(batch: Batch, chunk: AIMessageChunk): void {
  batch.text += chunk.text;
  for (const block of typeof chunk.content === "string" ? [] : chunk.contentBlocks) {
    if (block.type === "reasoning") batch.reasoning = (batch.reasoning ?? "") + block.reasoning;
  }
  for (const [place, { index = place, id, name, args }] of (chunk.tool_call_chunks ?? []).entries()) {
    batch.toolCalls ??= [];
    const call = batch.toolCalls.find((other) => other.index === index) ?? { index, args: "" };
    if (!batch.toolCalls.includes(call)) batch.toolCalls.push(call);
    Object.assign(call, id && { id }, name && { name }, { args: call.args + (args ?? "") });
  }
}

/** Joins the chunks of each reply into a few events a second. */
export class TokenBatches {
  readonly #batches = new Map<string, Batch>();
  readonly #sink: (event: Batch) => void;
  #timer: NodeJS.Timeout | undefined;
  #firstTime = 0;
  #lastTime = 0;

  constructor(sink: (event: Batch) => void) {
    this.#sink = sink;
  }

  add(origin: TraceOrigin, taskId: string, chunk: AIMessageChunk): void {
    // Events that are played from a log come faster than the timer.
    if (origin.time - this.#firstTime >= BATCH_MS) this.flush();
    if (this.#timer === undefined) this.#firstTime = origin.time;
    this.#lastTime = origin.time;
    const messageId = chunk.id ?? taskId;
    const batch = this.#batches.get(messageId) ?? { type: "tokens", ...origin, taskId, messageId, text: "" };
    this.#batches.set(messageId, batch);
    addChunk(batch, chunk);
    this.#timer ??= setTimeout(() => this.#flushLater(), BATCH_MS);
  }

  /** The engine turns a listener's error into a warning, but from a timer it would end the process. */
  #flushLater(): void {
    try {
      this.flush();
    } catch (error) {
      process.emitWarning(`A trace's sink threw on a "tokens" event: ${String(error)}`, "PawlWarning");
    }
  }

  /** Hands over what has been gathered, and leaves no timer. */
  flush(): void {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const batches = [...this.#batches.values()];
    this.#batches.clear();
    const time = this.#lastTime;
    for (const batch of batches) if (batch.text || batch.reasoning || batch.toolCalls) this.#sink({ ...batch, time });
  }
}
