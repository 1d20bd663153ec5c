import { isObject, type Loose, newId, toJsonText } from "@pawl/base";
import { escapeNodeName } from "../../checkpoint/namespace.ts";
import { describeError } from "../../checkpoint/step-log.ts";
import type { ProtocolEvent } from "../../node/stream-transformer.ts";
import type { RunEvent, RunListener } from "../run-event.ts";
import { type StreamMode, VIEWS } from "../stream-modes.ts";
import { type ToolChunk, toolChunk } from "../tool-chunks.ts";
import { MessageFrames } from "./message-frames.ts";

type Of<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;

/** A protocol event that has no `seq` yet. */
export type Frame = Omit<ProtocolEvent, "seq">;

/** Where an event comes from. `task` is the task whose end is also the end of that namespace. */
interface Place {
  readonly namespace: string[];
  readonly task: string | undefined;
  /** Set for the graph that a tool call runs. */
  readonly cause?: object | undefined;
}

const MODES = ["updates", "values", "custom", "tasks"] as const satisfies StreamMode[];
const UNWANTED = ["step", "checkpoint", "task:retry", "call:retry"];

function toolData(chunk: ToolChunk): object {
  const call = { tool_call_id: chunk.toolCallId ?? "" };
  switch (chunk.event) {
    case "on_tool_start":
      return { event: "tool-started", ...call, tool_name: chunk.name, input: chunk.input };
    case "on_tool_event": {
      const delta = typeof chunk.data === "string" ? chunk.data : toJsonText(chunk.data);
      return { event: "tool-output-delta", ...call, delta };
    }
    case "on_tool_end":
      return { event: "tool-finished", ...call, output: chunk.output };
    default:
      return { event: "tool-error", ...call, message: describeError(chunk.error).message };
  }
}

/** Turns a run's events into those of `streamEvents` version 3, apart from the outermost graph's own start and end. */
export class ProtocolListener implements RunListener {
  readonly #sink: (frame: Frame) => void;
  /** How many leading parts of each namespace belong to the caller, if a node started the run. */
  #depth: number | undefined;
  /** The place of each running graph, and of each model or tool call, by the id of its start. */
  readonly #calls = new Map<string | undefined, Place & { toolCallId?: string | undefined }>();
  readonly #graphs = new Map<string, Place>();
  /** The namespaces that have started and not ended. */
  readonly #started = new Map<string, Place>();
  /** The replies that are being written, by the id of their call and of each of their blocks. */
  readonly #replies = new Map<string | undefined, MessageFrames>();
  /** The state after a step, held back because its checkpoint event must be sent first. */
  #values: Of<"values"> | undefined;

  constructor(sink: (frame: Frame) => void) {
    this.#sink = sink;
  }

  wants(type: string): boolean {
    return !UNWANTED.includes(type);
  }

  onEvent(event: RunEvent): void {
    this.#depth ??= event.ns.length;
    const values = this.#values;
    this.#values = undefined;
    if (event.type === "position" && values !== undefined) this.#sendCheckpoint(event);
    if (values !== undefined) this.#sendChunks(values);

    if (event.type === "values") this.#values = event;
    else if (event.type === "run:start") this.#addGraph(event);
    else if (event.type === "message") this.#addMessage(event);
    else if ("blockId" in event) this.#addBlock(event);
    else this.#sendChunks(event);

    if ("callId" in event) this.#addCall(event);
    else if (event.type === "task:end") {
      const status = "error" in event ? "failed" : event.result === undefined ? "interrupted" : "completed";
      this.#endNamespaces(({ task }) => task === event.taskId, status);
    } else if (event.type === "run:end" && event.ns.length === this.#depth) {
      this.#endNamespaces(() => true, event.status === "failed" ? "failed" : "interrupted");
    }
  }

  #namespaceOf({ ns }: RunEvent): string[] {
    return ns.slice(this.#depth);
  }

  #placeOfTask(event: RunEvent, node: string, taskId: string): Place {
    return { namespace: [...this.#namespaceOf(event), `${escapeNodeName(node)}:${taskId}`], task: taskId };
  }

  #frame(method: string, namespace: string[], data: unknown, node?: string): void {
    const params = { namespace, timestamp: Date.now(), ...(node !== undefined && { node }), data };
    this.#sink({ type: "event", method, params });
  }

  #lifecycle({ namespace }: Place, event: string, cause?: object): void {
    const name = decodeURIComponent((namespace.at(-1) as string).replace(/:.*/, ""));
    this.#frame("lifecycle", namespace, { event, graph_name: name, ...(cause && { cause }) });
  }

  /** A namespace starts with its first event, so a node that has no message, tool call or child graph has none. */
  #send(method: string, place: Place, data: unknown, node?: string): void {
    for (let length = 1; length <= place.namespace.length; length++) {
      const namespace = place.namespace.slice(0, length);
      const key = namespace.join("|");
      if (this.#started.has(key)) continue;
      const opened = this.#graphs.get(key) ?? { namespace, task: place.task };
      this.#started.set(key, opened);
      this.#lifecycle(opened, "started", opened.cause);
    }
    this.#frame(method, place.namespace, data, node);
  }

  #endNamespaces(ends: (place: Place) => boolean, status: string): void {
    for (const [key, place] of [...this.#started].reverse()) {
      if (!ends(place)) continue;
      this.#started.delete(key);
      this.#graphs.delete(key);
      this.#lifecycle(place, status);
    }
  }

  #placeOfGraph(event: RunEvent): Place {
    const namespace = this.#namespaceOf(event);
    return this.#graphs.get(namespace.join("|")) ?? { namespace, task: undefined };
  }

  #addGraph(event: Of<"run:start">): void {
    const namespace = this.#namespaceOf(event);
    const id = this.#calls.get(event.call)?.toolCallId;
    const cause = id === undefined ? undefined : { type: "toolCall", tool_call_id: id };
    this.#graphs.set(namespace.join("|"), { namespace, task: event.caller, cause });
  }

  #sendCheckpoint(event: Of<"position">): void {
    const { id, parentId, step, source } = event.checkpoint;
    const data = { id, ...(parentId && { parent_id: parentId }), step, source: source === "resume" ? "fork" : source };
    this.#send("checkpoints", this.#placeOfGraph(event), data);
  }

  #sendChunks(event: RunEvent): void {
    for (const mode of MODES) {
      const chunk = (VIEWS[mode][event.type] as ((event: RunEvent) => unknown) | undefined)?.(event);
      if (chunk === undefined) continue;
      const place = this.#placeOfGraph(event);
      if (mode === "updates") {
        const [node, values = {}] = Object.entries(chunk as Loose)[0] ?? [];
        this.#send(mode, place, { node, values: isObject(values) ? values : { value: values } }, node);
      } else if (mode === "custom" && !(isObject(chunk) && "name" in chunk))
        this.#send(mode, place, { payload: chunk });
      else this.#send(mode, place, chunk);
    }
  }

  #addCall(event: Extract<RunEvent, { callId: string }>): void {
    if (event.type === "call:start" && event.kind !== "task") {
      this.#calls.set(event.id, { ...this.#placeOfTask(event, event.node, event.taskId), ...event.tool });
    }
    const [place, chunk] = [this.#calls.get(event.callId), toolChunk(event)];
    if (place !== undefined && chunk !== undefined) this.#send("tools", place, toolData(chunk));
    if (event.type !== "call:end") return;
    const reply = this.#replies.get(event.id);
    if ("error" in event) reply?.fail(event.error);
    else reply?.finish(event.output as Loose, true);
    this.#replies.delete(event.id);
    this.#calls.delete(event.id);
  }

  #addMessage(event: Of<"message">): void {
    const message = event.message as Loose;
    // A tool's result has its event in `tools`.
    if (message.type === "tool" || this.#replies.has(event.parentId)) return;
    const node = event.metadata.langgraph_node as string;
    const place = this.#placeOfTask(event, node, event.taskId);
    const call = this.#calls.get(event.parentId);
    const isReply = call !== undefined && !("toolCallId" in call);
    const run_id = isReply ? event.parentId : newId();
    const frames = new MessageFrames((data) => this.#send("messages", place, { ...data, run_id }, node), message);
    if (isReply) this.#replies.set(event.parentId, frames);
    else frames.finish(message, false);
  }

  #addBlock(event: Extract<RunEvent, { blockId: string }>): void {
    const reply = this.#replies.get(event.parentId);
    if (event.type === "block:start" && reply !== undefined) this.#replies.set(event.blockId, reply);
    if (event.type === "block:end") this.#replies.delete(event.blockId);
    reply?.addBlock(event);
  }
}
