import { isDeepStrictEqual } from "@pawl/base";
import type { AIMessage, ToolMessage } from "@pawl/messages";
import type { Approval } from "./approvals.ts";
import type { UiChunk } from "./ui-chunk.ts";
import { toolNameOf, type UiMessage } from "./ui-messages.ts";

const WAITING = new Set<unknown>(["input-available", "approval-requested", "approval-responded"]);
const NOT_RUN = "This call did not run.";

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A tool's objects reach the model as JSON text, and the page as objects again. */
export function outputOf({ content }: ToolMessage): unknown {
  return typeof content === "string" && /^[[{]/.test(content) ? (parseJson(content) ?? content) : content;
}

/** A call whose arguments a model is writing. */
interface Draft {
  /** The model call that it comes from. */
  readonly replyId: string | undefined;
  readonly toolCallId: string;
  readonly name: string;
  /** Decided by its first piece. */
  streams?: boolean;
}

/**
 * Writes the tool parts of a message. The AI SDK sends approvals only when nothing else in the last step is unfinished,
 * and a part cannot be moved. So a call is shown only when it starts, which leaves those that need approval for a step
 * of their own. The exception is a call whose arguments are streamed: if the run can pause, it stays the only
 * unfinished part of its step until it starts.
 */
export class CallParts {
  readonly #send: (chunk: UiChunk) => void;
  readonly #canPause: boolean;
  readonly #asked = new Map<string, { name: string; args: unknown }>();
  /** By the id of their block, until their reply ends. */
  readonly #drafts = new Map<string, Draft>();
  /** The names of the calls that the client shows without a result, by id. */
  readonly #shown = new Map<string, string>();
  /** Those of them that this response has put in the latest step. */
  readonly #inStep = new Set<string>();
  /** Those that were streamed and have not started, with the arguments that the client has. */
  readonly #unstarted = new Map<string, unknown>();
  /** Calls that have started, but are held back while a streamed call may still need approval. */
  readonly #postponed = new Set<string>();
  readonly #denied = new Set<string>();

  constructor(send: (chunk: UiChunk) => void, continues: UiMessage | undefined, canPause: boolean) {
    this.#send = send;
    this.#canPause = canPause;
    for (const part of continues?.parts ?? []) {
      if (part.toolCallId && WAITING.has(part.state)) this.#shown.set(part.toolCallId, toolNameOf(part));
    }
  }

  /** Whether arguments are still streaming into a part. The client can find that part only within the current step. */
  get isStreaming(): boolean {
    return [...this.#drafts.values()].some(({ streams }) => streams);
  }

  stepStarted(): void {
    this.#inStep.clear();
  }

  startDraft(blockId: string, draft: Draft): void {
    this.#drafts.set(blockId, draft);
  }

  addToDraft(blockId: string, inputTextDelta: string): void {
    const draft = this.#drafts.get(blockId);
    if (draft === undefined) return;
    draft.streams ??= this.#startStreaming(draft, inputTextDelta);
    if (draft.streams) this.#send({ type: "tool-input-delta", toolCallId: draft.toolCallId, inputTextDelta });
  }

  #startStreaming({ toolCallId, name }: Draft, firstPiece: string): boolean {
    const isWhole = parseJson(firstPiece) !== undefined;
    if (isWhole || this.#shown.has(toolCallId) || (this.#canPause && this.#inStep.size > 0)) return false;
    this.#shown.set(toolCallId, name);
    this.#inStep.add(toolCallId);
    this.#unstarted.set(toolCallId, undefined);
    this.#send({ type: "tool-input-start", toolCallId, toolName: name });
    return true;
  }

  /** Completes the streamed calls of a model call. Those that its reply lacks, or all if it failed, will never run. */
  endDrafts(replyId: string, reply: AIMessage | undefined): void {
    const calls = [...(reply?.tool_calls ?? []), ...(reply?.invalid_tool_calls ?? [])];
    for (const [blockId, draft] of this.#drafts) {
      if (draft.replyId !== replyId) continue;
      this.#drafts.delete(blockId);
      if (!draft.streams) continue;
      const call = calls.find(({ id }) => id === draft.toolCallId);
      if (call === undefined) this.#fail(draft.toolCallId, NOT_RUN);
      else {
        this.#unstarted.set(draft.toolCallId, call.args);
        this.#show(draft.toolCallId, draft.name, call.args);
      }
    }
  }

  /** Notes the calls that a reply asks for, with the model's own arguments. */
  expect({ tool_calls = [], invalid_tool_calls = [] }: AIMessage): void {
    for (const { id, name = "", args } of [...tool_calls, ...invalid_tool_calls]) {
      if (id) this.#asked.set(id, { name, args });
    }
  }

  #show(toolCallId: string, name: string, args: unknown): void {
    this.#shown.set(toolCallId, name);
    this.#inStep.add(toolCallId);
    this.#send({ type: "tool-input-available", toolCallId, toolName: name, input: args });
  }

  #showAsked(toolCallId: string): void {
    const call = this.#asked.get(toolCallId);
    this.#postponed.delete(toolCallId);
    if (call && !this.#shown.has(toolCallId)) this.#show(toolCallId, call.name, call.args);
  }

  /** A streamed call goes ahead, with arguments that middleware or its schema's defaults may have changed. */
  #confirm(toolCallId: string, call: { name: string; args: unknown } | undefined): void {
    const streamed = this.#unstarted.get(toolCallId);
    if (!this.#unstarted.delete(toolCallId) || call === undefined || !this.#inStep.has(toolCallId)) return;
    if (!isDeepStrictEqual(streamed, call.args)) this.#show(toolCallId, call.name, call.args);
  }

  start(toolCallId: string): void {
    this.#confirm(toolCallId, this.#asked.get(toolCallId));
    this.#postponed.add(toolCallId);
    if (this.#canPause && [...this.#unstarted.keys()].some((id) => this.#inStep.has(id))) return;
    for (const id of this.#postponed) this.#showAsked(id);
  }

  /** Marks calls as rejected, which their results will then say. */
  deny(toolCallIds: readonly string[]): void {
    for (const id of toolCallIds) this.#denied.add(id);
  }

  /** False if the client does not show the call as unfinished. */
  #forget(toolCallId: string): boolean {
    this.#inStep.delete(toolCallId);
    this.#unstarted.delete(toolCallId);
    return this.#shown.delete(toolCallId);
  }

  #fail(toolCallId: string, errorText: string): void {
    if (this.#forget(toolCallId)) this.#send({ type: "tool-output-error", toolCallId, errorText });
  }

  /** Gives a call its result. One made within a tool is shown only if it was put up for approval. */
  end(result: ToolMessage, withinTool: boolean): void {
    const toolCallId = result.tool_call_id;
    if (!withinTool) this.#showAsked(toolCallId);
    else if (this.#shown.get(toolCallId) !== result.name) return;
    if (!this.#forget(toolCallId)) return;
    if (this.#denied.delete(toolCallId)) this.#send({ type: "tool-output-denied", toolCallId });
    else if (result.status === "error") this.#send({ type: "tool-output-error", toolCallId, errorText: result.text });
    else this.#send({ type: "tool-output-available", toolCallId, output: outputOf(result) });
  }

  /** Sends approval requests for calls, as the only unfinished parts of the last step. */
  requestApproval(approvals: readonly Approval[], startStep: () => void): void {
    const isNew = ({ toolCallId, name }: Approval): boolean => this.#shown.get(toolCallId) !== name;
    const streamed = approvals.filter((approval) => !isNew(approval) && this.#unstarted.has(approval.toolCallId));
    const hasStepAlone =
      streamed.length > 0 &&
      streamed.length === this.#inStep.size &&
      streamed.every(({ toolCallId }) => this.#inStep.has(toolCallId));
    if (!hasStepAlone) {
      // Another reply has come since the call's own, as from a parallel branch.
      for (const { toolCallId } of streamed) this.#fail(toolCallId, "This call is shown again below, for approval.");
      if (approvals.some(isNew)) startStep();
    }
    for (const approval of approvals) {
      const { approvalId, toolCallId, name, args } = approval;
      if (isNew(approval)) this.#show(toolCallId, name, args);
      else this.#confirm(toolCallId, approval);
      this.#send({ type: "tool-approval-request", approvalId, toolCallId });
    }
  }

  /** Fails the streamed calls that a finished run never started. */
  failUnstarted(): void {
    for (const toolCallId of this.#unstarted.keys()) this.#fail(toolCallId, NOT_RUN);
  }

  /** Fails the calls that a failed run leaves unfinished, or the page would show them as running for ever. */
  failAll(errorText: string): void {
    for (const toolCallId of this.#shown.keys()) this.#fail(toolCallId, errorText);
  }
}
