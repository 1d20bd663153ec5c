import { defined, fieldsOf, isDeepStrictEqual, isPlainObject } from "@pawl/base";
import { fingerprintOf, type SentRequest, sharedLength, toExchangeText, type Values } from "@pawl/graph";
import { type BaseMessage, isBaseMessage } from "@pawl/messages";
import type { ResolvedOptions } from "../client/call-options.ts";
import type { ModelClient } from "../client/model-client.ts";
import { type ToolSpec, toToolSpecs } from "../client/tool-spec.ts";

// A request is saved as JSON texts: its settings, its tools, its leading system messages, and the list of its other
// messages, cut into chunks. In that list, `{ "@key": [from, count] }` refers to a range of the state's list under
// `key`.

const SETTINGS = [
  ...["temperature", "maxTokens", "topP", "topK", "seed", "presencePenalty", "frequencyPenalty", "stop"],
  ...["tool_choice", "parallel_tool_calls", "strict", "promptCaching", "responseFormat"],
] as const satisfies string[] as readonly (keyof ResolvedOptions)[];
const FIELDS = [
  ...["content", "name", "tool_call_id", "status", "tool_calls", "invalid_tool_calls"],
  ...["additional_kwargs", "response_metadata"],
];
const CREDENTIAL = /authorization|api_?key|token$|secret|password|headers/i;
/** Savers keep a text of this length once for each thread. */
const MIN_CHUNK = 256;
const CHUNK_GROWTH = 8;

/**
 * Unknown options may hold credentials. A string is saved as a short hash, or left out if its key suggests a secret.
 */
function withoutTexts(value: unknown, key = ""): unknown {
  if (CREDENTIAL.test(key) && typeof value !== "number") return undefined;
  if (typeof value === "string") return key === "type" ? value : `<text ${fingerprintOf(value).slice(0, 4)}>`;
  if (Array.isArray(value)) return value.map((item) => withoutTexts(item));
  if (!isPlainObject(value)) return typeof value === "object" && value !== null ? undefined : value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, withoutTexts(item, name)]));
}

function settingsText({ provider, modelId: model }: ModelIdentity, options: ResolvedOptions): string {
  const settings: Record<string, unknown> = { provider, model };
  let plain = true;
  for (const key of SETTINGS) {
    if (options[key] === undefined) continue;
    settings[key] = options[key];
    plain = false;
  }
  const { providerOptions } = options;
  // Taking Pawl's own options out of a client's may leave none.
  const clientOptions =
    options.clientOptions && Object.keys(options.clientOptions).length > 0 ? options.clientOptions : undefined;
  if (plain && !providerOptions && !clientOptions) return JSON.stringify(settings);
  return toExchangeText({ ...settings, ...(withoutTexts(defined({ providerOptions, clientOptions })) as object) });
}

function describeTool(tool: ToolSpec): object {
  if (tool.kind === "provider") {
    const { definition } = tool;
    return { name: tool.name, provider: withoutTexts(definition.type === "provider" ? definition.args : definition) };
  }
  const { name, description, schema, strict, cacheControl, providerOptions } = tool;
  return { name, description, schema, strict, cacheControl, providerOptions: withoutTexts(providerOptions) };
}

/** Caches the JSON text of a tool list, keyed by the list's first tool. */
const toolTexts = new WeakMap<ToolSpec, { tools: readonly ToolSpec[]; text: string }>();

function toolsText(tools: readonly ToolSpec[]): string {
  const [first] = tools;
  if (first === undefined) return "[]";
  const known = toolTexts.get(first);
  if (known?.tools.length === tools.length && sharedLength(known.tools, tools) === tools.length) return known.text;
  const text = toExchangeText(tools.map(describeTool));
  toolTexts.set(first, { tools, text });
  return text;
}

const isEmpty = (value: unknown): boolean =>
  value === undefined || (typeof value === "object" && Object.keys(value ?? {}).length === 0);

/**
 * A message as data, keyed by its type. The id is left out, because a fresh id in each call would stop equal texts from
 * being shared.
 */
function spelledOut(message: BaseMessage): object {
  const fields = FIELDS.map((field) => [field, fieldsOf(message)[field]]).filter(([, value]) => !isEmpty(value));
  return { [message.type]: Object.fromEntries(fields) };
}

const systemTexts = new WeakMap<BaseMessage, { content: string; text: string }>();

function systemText(messages: readonly BaseMessage[]): string {
  const [first] = messages;
  if (first === undefined) return "[]";
  const { content } = first;
  const isPlain = messages.length === 1 && typeof content === "string" && isEmpty(first.additional_kwargs);
  const known = isPlain ? systemTexts.get(first) : undefined;
  if (known?.content === content) return known.text;
  const text = toExchangeText(messages.map(spelledOut));
  if (isPlain) systemTexts.set(first, { content, text });
  return text;
}

const isCopy = (message: BaseMessage, other: unknown): boolean =>
  message === other ||
  (isBaseMessage(other) &&
    message.id === other.id &&
    message.type === other.type &&
    FIELDS.every((field) => isDeepStrictEqual(fieldsOf(message)[field], fieldsOf(other)[field])));

/** Finds messages in the lists of a state. */
class Histories {
  readonly #lists: (readonly [key: string, list: BaseMessage[]])[] = [];
  #byId: Map<string | undefined, readonly [key: string, list: BaseMessage[], from: number]> | undefined;

  constructor(state: Values) {
    for (const key in state) {
      const list = state[key];
      // Copy the list, because V8 reads frozen arrays slowly.
      if (Array.isArray(list) && isBaseMessage(list[0])) this.#lists.push([key, [...list]]);
    }
  }

  find(message: BaseMessage): readonly [key: string, list: BaseMessage[], from: number] | undefined {
    for (const [key, list] of this.#lists) if (isCopy(message, list[0])) return [key, list, 0];
    if (message.id === undefined) {
      const holder = this.#lists.find(([, list]) => list[0]?.id === undefined && list.includes(message));
      return holder && [...holder, holder[1].indexOf(message)];
    }
    this.#byId ??= new Map(this.#lists.flatMap(([key, list]) => list.map((one, at) => [one?.id, [key, list, at]])));
    const found = this.#byId.get(message.id);
    return found && isCopy(message, found[1][found[2]]) ? found : undefined;
  }
}

function listText(messages: readonly BaseMessage[], start: number, state: Values): string {
  const histories = new Histories(state);
  const pieces: string[] = [];
  for (let at = start; at < messages.length; ) {
    const message = messages[at] as BaseMessage;
    const found = histories.find(message);
    let count = 1;
    if (found === undefined) pieces.push(toExchangeText(spelledOut(message)));
    else {
      const [key, list, from] = found;
      while (at + count < messages.length && isCopy(messages[at + count] as BaseMessage, list[from + count])) count++;
      pieces.push(`{${JSON.stringify(`@${key}`)}:[${from},${count}]}`);
    }
    at += count;
  }
  return `[${pieces}]`;
}

/**
 * Splits a text at points that depend only on what precedes them, so that a growing prompt reuses its earlier chunks.
 */
export function toChunks(text: string): string[] {
  const chunks: string[] = [];
  let size = MIN_CHUNK;
  while (size * CHUNK_GROWTH <= text.length) size *= CHUNK_GROWTH;
  let at = 0;
  for (; size >= MIN_CHUNK; size /= CHUNK_GROWTH) {
    for (; at + size <= text.length; at += size) chunks.push(text.slice(at, at + size));
  }
  return at < text.length ? [...chunks, text.slice(at)] : chunks;
}

/** The provider and model of a request. */
type ModelIdentity = Pick<ModelClient, "provider" | "modelId" | "tools">;

/** A call that is about to be made within a run. */
export class SentCall<Client extends ModelIdentity = ModelClient> implements SentRequest {
  readonly client: Client;
  readonly messages: readonly BaseMessage[];
  readonly options: ResolvedOptions;

  constructor(client: Client, messages: readonly BaseMessage[], options: ResolvedOptions) {
    this.client = client;
    this.messages = messages;
    this.options = options;
  }

  identity(): unknown {
    const { client, messages, options } = this;
    return [client.modelId, messages, options.tools?.map(({ name }) => name), options.responseFormat];
  }

  pack(state: Values, hide: (json: string) => string): string[] {
    const { client, options } = this;
    const messages = [...this.messages];
    let start = 0;
    while (messages[start]?.type === "system") start++;
    return [
      hide(settingsText(client, options)),
      hide(toolsText(options.tools ?? toToolSpecs(client.tools ?? []))),
      hide(systemText(messages.slice(0, start))),
      ...toChunks(hide(listText(messages, start, state))),
    ];
  }
}
