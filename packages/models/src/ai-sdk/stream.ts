import { defined } from "@pawl/base";
import type { AIMessageChunkFields } from "@pawl/messages";
import { mergeProviderOptions } from "../client/call-options.ts";
import { toBlock } from "./reply.ts";
import type { Finish, Generated, ReplyPart, StreamPart } from "./spec.ts";

type Emit = (chunk: AIMessageChunkFields) => void;

/** Builds the parts of a reply from stream events, and emits each piece as it comes. */
class PartAssembler {
  readonly parts: ReplyPart[] = [];
  readonly #open = new Map<string, ReplyPart>();
  readonly #callIndexes = new Map<ReplyPart, number>();
  readonly #emit: Emit;

  constructor(emit: Emit) {
    this.#emit = emit;
  }

  write(type: "text" | "reasoning", event: StreamPart): void {
    const key = `${type}:${event.id}`;
    const part = this.#part(key, event, { type, text: "" });
    if (event.type.endsWith("-end")) this.#open.delete(key);
    if (!event.delta) return;
    part.text += event.delta;
    this.#emit({ content: type === "text" ? event.delta : [{ type, reasoning: event.delta }] });
  }

  writeCall(event: StreamPart): void {
    const { toolCallId = event.id, toolName, providerExecuted } = event;
    const key = `call:${toolCallId}`;
    const part = this.#part(key, event, { type: "tool-call", toolCallId, toolName, providerExecuted, input: "" });
    const whole = event.type === "tool-call";
    const args = whole && part.input === "" ? event.input : event.delta;
    part.input = whole ? event.input : `${part.input}${args ?? ""}`;
    part.providerExecuted ||= providerExecuted;
    if (whole) this.#open.delete(key);
    if (!part.providerExecuted) this.#emitCall(part, args);
    else if (whole) this.#emitBlock(part);
  }

  add(part: ReplyPart): void {
    this.parts.push(part);
    this.#emitBlock(part);
  }

  /** A part's metadata may come with any of its events. */
  #part(key: string, event: StreamPart, fresh: ReplyPart): ReplyPart {
    const part = this.#open.get(key) ?? fresh;
    if (part === fresh) {
      this.#open.set(key, part);
      this.parts.push(part);
    }
    if (event.providerMetadata) {
      part.providerMetadata = mergeProviderOptions(part.providerMetadata, event.providerMetadata);
    }
    return part;
  }

  #emitCall(part: ReplyPart, args = ""): void {
    const known = this.#callIndexes.get(part);
    if (known !== undefined && args === "") return;
    const index = known ?? this.#callIndexes.size;
    this.#callIndexes.set(part, index);
    const label = known === undefined && { id: part.toolCallId, name: part.toolName };
    this.#emit({ tool_call_chunks: [{ type: "tool_call_chunk", index, ...label, args }] });
  }

  #emitBlock(part: ReplyPart): void {
    const block = toBlock(part);
    if (block) this.#emit({ content: [block] });
  }
}

/** Providers add a finish of their own when the connection closes early. In version 3 it has no reason or usage. */
function isSyntheticFinish({ finishReason: { unified, raw }, usage }: Finish): boolean {
  return (unified as string) === "interrupted" || (unified === "other" && !raw && !usage.outputTokens.total);
}

/** Reads a stream into what `doGenerate` would have given; undefined when it ends before the reply does. */
export async function readStream(events: AsyncIterable<StreamPart>, emit: Emit): Promise<Generated | undefined> {
  const assembler = new PartAssembler(emit);
  let response: Generated["response"];
  let warnings: Generated["warnings"];
  let finish: Finish | undefined;
  for await (const event of events) {
    const { type } = event;
    if (type.startsWith("text-")) assembler.write("text", event);
    else if (type.startsWith("reasoning-") && type !== "reasoning-file") assembler.write("reasoning", event);
    else if (type.startsWith("tool-input-") || type === "tool-call") assembler.writeCall(event);
    else if (type === "stream-start") warnings = event.warnings;
    else if (type === "response-metadata")
      response = { ...response, ...defined({ id: event.id, modelId: event.modelId }) };
    else if (type === "finish") finish = event as Finish;
    else if (type === "error") throw event.error;
    else if (type !== "ping" && type !== "raw") assembler.add(event);
  }
  return finish && !isSyntheticFinish(finish) ? { ...finish, content: assembler.parts, response, warnings } : undefined;
}
