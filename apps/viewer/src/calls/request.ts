import { isSpecial, type Json, type JsonObject, requestTexts, type TraceRequest } from "@pawl/trace/format";
import type { ModelCall } from "../model/model-calls.ts";
import type { Thread } from "../model/thread.ts";
import { isRecord, ownValue } from "../values/json.ts";
import { listMapper } from "../values/list-mapper.ts";

/** What a model was sent, as far as the trace has it. */
export interface Request {
  /** With the system messages. One that the trace lacks has the type "missing", so that all keep their places. */
  messages: JsonObject[];
  /** Undefined where the trace does not say. */
  tools?: JsonObject[];
  settings?: JsonObject;
  /** Each way in which this is not the whole and exact request. */
  gaps: string[];
  /** Whether its texts were kept, so that it can be compared and edited. */
  kept: boolean;
}

/** Stands in a text for a value of the run's context. */
export const PLACEHOLDER = /(⟦[^⟦⟧]*⟧)/;

const MISSING: JsonObject = { type: "missing", content: "" };

const objectsIn = (value: Json | undefined): JsonObject[] =>
  Array.isArray(value) ? (value.filter(isRecord) as JsonObject[]) : [];

/** Whether a cap has left out some of a value. */
export const isShortened = (value: unknown): boolean => JSON.stringify(value).includes('"$pawl":"omitted"');

/** A comparison reads every request of a thread, and they share most of their messages. */
const shortened = new WeakMap<object, boolean>();

function isShortenedPart(part: JsonObject): boolean {
  const known = shortened.get(part);
  if (known !== undefined) return known;
  shortened.set(part, isShortened(part));
  return isShortenedPart(part);
}

/** Requests share these, so that what is known of a message is worked out once. */
const asSent = new WeakMap<object, JsonObject>();

function sentOf(message: Json | undefined): JsonObject {
  const known = asSent.get(message as object);
  if (known !== undefined) return known;
  if (!isRecord(message) || isSpecial(message)) return MISSING;
  // These two fields are in the state, but are never sent to a model.
  const { artifact: _artifact, usage_metadata: _usage, ...sent } = message as JsonObject;
  asSent.set(message, sent);
  return sent;
}

/** Results that are reused while reading all the requests of a thread. */
export interface RequestCache {
  texts: Map<TraceRequest, string[]>;
  sent: (messages: readonly Json[]) => JsonObject[];
  shortened: (messages: readonly JsonObject[]) => boolean[];
}

/** An empty cache. */
export const newRequestCache = (): RequestCache => ({
  texts: new Map(),
  sent: listMapper(sentOf),
  shortened: listMapper(isShortenedPart),
});

function messagesOf(piece: JsonObject, state: JsonObject | undefined, memory = newRequestCache()): JsonObject[] {
  if (isSpecial(piece)) return [MISSING];
  const [name = "", body] = Object.entries(piece)[0] ?? [];
  if (!name.startsWith("@")) return [{ content: "", ...(body as JsonObject), type: name }];
  const [from, count] = body as [number, number];
  const list = state && ownValue(state, name.slice(1));
  const held = Array.isArray(list) ? memory.sent(list.slice(from, from + count)) : [];
  return held.length === count ? held : held.concat(Array(count - held.length).fill(MISSING));
}

/** Faster than `Array.prototype.flat`. */
const joined = (lists: JsonObject[][]): JsonObject[] => ([] as JsonObject[]).concat(...lists);

function partialRequest({ span, promptLength }: ModelCall): Request {
  const messages = objectsIn(span.input);
  const gap =
    promptLength === undefined
      ? "This call's request was not kept."
      : `An older Pawl recorded this call. It kept ${messages.length} of the ${promptLength} messages that were sent, and no tools or settings.`;
  return { messages, gaps: [gap], kept: false };
}

/** Puts a call's request together from the earlier ones and from the state. */
export function requestOf(thread: Thread, call: ModelCall, memory = newRequestCache()): Request {
  const texts =
    call.request && requestTexts(call.request, (id) => thread.modelCalls.byId.get(id)?.request, memory.texts);
  if (texts === undefined) return partialRequest(call);
  const [settings, tools, system, others] = texts.map((text): Json => JSON.parse(text));
  const state = thread.checkpoints.get(call.checkpointId)?.values;
  const messages = joined(
    [...objectsIn(system), ...objectsIn(others)].map((piece) => messagesOf(piece, state, memory)),
  );
  const withheld = texts[0]?.includes("⟦withheld⟧") === true;
  const gaps = [
    withheld &&
      "Only the messages that are in the state were kept. The run had savePrompts: false, or too many values in its context.",
    !withheld &&
      texts.some((text) => /⟦[^⟦⟧]+⟧/.test(text)) &&
      "Values from the context are never kept. The model got them in place of the ⟦names⟧.",
    messages.includes(MISSING) && "Some messages were in a state that this trace does not hold.",
    (memory.shortened(messages).includes(true) || isShortened(tools ?? null)) &&
      "Some of it was too long to keep. Each cut says how much is left out.",
    call.request?.migrated && "The state has been migrated since, so messages from it may differ from those sent.",
  ].filter((gap) => typeof gap === "string");
  if (withheld) return { messages, gaps, kept: false };
  return { messages, tools: objectsIn(tools), settings: settings as JsonObject, gaps, kept: true };
}

/** Whether a call's messages have text that is not in the request of its base call. */
const hasNewWords = ({ texts }: TraceRequest): boolean =>
  texts
    .slice(2)
    .flat()
    .some((piece) => typeof piece === "string" && /\p{L}/u.test(piece.replace(/"@[^"]*"/g, "")));

/** The texts that this request sends for the first time and that are not in the state, such as a system prompt. */
export function newTextsOf({ modelCalls: { byId } }: Thread, callId: string): string[] | undefined {
  const request = byId.get(callId)?.request;
  if (request === undefined || !hasNewWords(request)) return undefined;
  const [own = [], before] = [request, byId.get(request.base ?? "")?.request].map((one) => {
    const lists = (one && requestTexts(one, (id) => byId.get(id)?.request))?.slice(2) ?? [];
    const pieces = lists.flatMap((list) => objectsIn(JSON.parse(list)));
    return pieces.flatMap((piece) => messagesOf(piece, undefined)).map(textOf);
  });
  return own.filter((text) => text !== "" && !before?.includes(text));
}

/** A message's text. Of one that was cut, the part that is kept. */
export function textOf({ content }: JsonObject): string {
  const plain = (text: Json | undefined): string =>
    typeof text === "string" ? text : isSpecial(text) && typeof text.value === "string" ? text.value : "";
  if (!Array.isArray(content)) return plain(content);
  return objectsIn(content)
    .flatMap(({ type, text }) => (type === "text" ? plain(text) : []))
    .join("");
}
