import type { Interrupt, RunEvent } from "@pawl/graph";
import type { AIMessage, ToolMessage } from "@pawl/messages";
import { approvalsIn } from "./approvals.ts";
import { toolNameOf, type UiMessage } from "./ui-messages.ts";

/** A chunk of the AI SDK's UI message stream. */
export type UiChunk = { type: string; [field: string]: unknown };

const WAITING = new Set<unknown>(["input-available", "approval-requested", "approval-responded"]);

/** A tool's objects reach the model as JSON text, and the page as objects again. */
function outputOf({ content }: ToolMessage): unknown {
  if (typeof content !== "string" || !/^[[{]/.test(content)) return content;
  try {
    return JSON.parse(content);
  } catch {
    return content;
  }
}

/**
 * Writes one assistant message, in an order that the AI SDK's reader accepts.
 *
 * A call is shown when it starts, not when the model asks for it. That leaves calls that need approval for a step of
 * their own, and the AI SDK sends approvals only once nothing else in the last step is unfinished.
 */
export class MessageWriter {
  readonly #send: (chunk: UiChunk) => void;
  /** The open text and reasoning parts, by the id of their block. */
  readonly #parts = new Map<string, { kind: string; id: string }>();
  readonly #asked = new Map<string, { name: string; args: unknown }>();
  /** The names of the calls that the client shows without a result, by id. */
  readonly #shown = new Map<string, string>();
  readonly #denied = new Set<string>();
  #partCount = 0;
  #inStep = false;

  constructor(send: (chunk: UiChunk) => void, continues: UiMessage | undefined) {
    this.#send = send;
    for (const part of continues?.parts ?? []) {
      if (part.toolCallId && WAITING.has(part.state)) this.#shown.set(part.toolCallId, toolNameOf(part));
    }
  }

  #startStep(): void {
    // Replies that overlap share a step, since the reader forgets open parts when one ends.
    if (this.#parts.size > 0) return;
    if (this.#inStep) this.#send({ type: "finish-step" });
    this.#send({ type: "start-step" });
    this.#inStep = true;
  }

  /** Starts a part for text or reasoning. The first block of a reply, of whatever kind, starts a step. */
  startBlock({ blockId, kind, index }: Extract<RunEvent, { type: "block:start" }>): void {
    if (index === 0) this.#startStep();
    if (kind === "tool_call") return;
    const id = String(this.#partCount++);
    this.#parts.set(blockId, { kind, id });
    this.#send({ type: `${kind}-start`, id });
  }

  addToBlock(blockId: string, delta: string): void {
    const part = this.#parts.get(blockId);
    if (part) this.#send({ type: `${part.kind}-delta`, id: part.id, delta });
  }

  endBlock(blockId: string): void {
    const part = this.#parts.get(blockId);
    if (part) this.#send({ type: `${part.kind}-end`, id: part.id });
    this.#parts.delete(blockId);
  }

  /** Notes the calls that a reply asks for, with the model's own arguments. */
  expect({ tool_calls = [], invalid_tool_calls = [] }: AIMessage): void {
    for (const { id, name = "", args } of [...tool_calls, ...invalid_tool_calls]) {
      if (id) this.#asked.set(id, { name, args });
    }
  }

  #show(toolCallId: string, name: string, args: unknown): void {
    this.#shown.set(toolCallId, name);
    this.#send({ type: "tool-input-available", toolCallId, toolName: name, input: args });
  }

  startCall(toolCallId: string): void {
    const call = this.#asked.get(toolCallId);
    if (call && !this.#shown.has(toolCallId)) this.#show(toolCallId, call.name, call.args);
  }

  /** Marks calls as rejected, which their results will then say. */
  deny(toolCallIds: readonly string[]): void {
    for (const id of toolCallIds) this.#denied.add(id);
  }

  /** Gives a call its result. One made within a tool is shown only if it was put up for approval. */
  endCall(result: ToolMessage, withinTool: boolean): void {
    const toolCallId = result.tool_call_id;
    if (!withinTool) this.startCall(toolCallId);
    else if (this.#shown.get(toolCallId) !== result.name) return;
    if (!this.#shown.delete(toolCallId)) return;
    if (this.#denied.delete(toolCallId)) this.#send({ type: "tool-output-denied", toolCallId });
    else if (result.status === "error") this.#send({ type: "tool-output-error", toolCallId, errorText: result.text });
    else this.#send({ type: "tool-output-available", toolCallId, output: outputOf(result) });
  }

  /** Puts a paused run's questions to the client. */
  ask(questions: readonly Interrupt[]): void {
    const approvals = questions.flatMap(approvalsIn);
    const isNew = ({ toolCallId, name }: (typeof approvals)[number]): boolean => this.#shown.get(toolCallId) !== name;
    if (approvals.some(isNew)) this.#startStep();
    for (const approval of approvals) {
      const { approvalId, toolCallId, name, args } = approval;
      if (isNew(approval)) this.#show(toolCallId, name, args);
      this.#send({ type: "tool-approval-request", approvalId, toolCallId });
    }
    for (const { id, value } of questions.filter((question) => approvalsIn(question).length === 0)) {
      this.#send({ type: "data-interrupt", id, data: value ?? null });
    }
  }

  /** Ends the open parts and the step. */
  close(): void {
    for (const blockId of this.#parts.keys()) this.endBlock(blockId);
    if (this.#inStep) this.#send({ type: "finish-step" });
    this.#inStep = false;
  }

  /** Fails the calls that a failed run leaves unfinished, or the page would show them as running for ever. */
  failCalls(errorText: string): void {
    for (const toolCallId of this.#shown.keys()) this.#send({ type: "tool-output-error", toolCallId, errorText });
  }
}
