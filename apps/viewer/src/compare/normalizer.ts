import { isSpecial, type Json, type JsonObject } from "@pawl/trace/format";
import { isMessage, roleOf } from "../model/conversation.ts";
import { type Step, walkSpans } from "../model/thread.ts";
import { isRecord } from "../values/json.ts";

const UUID = /\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi;
const ISO_TIME = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)/g;
const [AN_ID, A_TIME] = ["(an id)", "(a time)"];

/** A timestamp this close to a step is assumed to have been read from the clock during it. */
const SLACK_MS = 1000;

/** The fields of content blocks that a provider makes anew for each reply. */
const PER_REPLY = /^(id|index|signature|providerOptions|providerMetadata|toolCallId|tool_use_id)$/;

const listOf = (value: unknown): JsonObject[] => (Array.isArray(value) ? (value.filter(isRecord) as JsonObject[]) : []);

/** A message without its ids, token counts and provider metadata. */
function comparableMessage(message: JsonObject): JsonObject {
  const { name, content = "", status, artifact } = message;
  const blocks = Array.isArray(content)
    ? content.map((block) =>
        isRecord(block) ? Object.fromEntries(Object.entries(block).filter(([key]) => !PER_REPLY.test(key))) : block,
      )
    : content;
  const calls = [...listOf(message.tool_calls), ...listOf(message.invalid_tool_calls)];
  return {
    role: roleOf(message),
    content: blocks,
    ...(name !== undefined && { name }),
    ...(calls.length > 0 && { calls: calls.map(({ name = "", args = {} }) => ({ name, args })) }),
    ...(status === "error" && { status }),
    ...(artifact !== undefined && { artifact }),
  };
}

const isChatMessage = (value: JsonObject): boolean =>
  isMessage(value) && /^(human|ai|system|tool|generic)$/.test(roleOf(value));

/** Masks generated ids and timestamps in the values of two branches, because those differ between any two runs. */
export class Normalizer {
  /** The UUIDs that mean something: those that a person gave, and those that both branches have. */
  readonly #meant = new Set<string>();
  /** The ids of messages and tool calls. */
  readonly #ids = new Set<unknown>();
  readonly #periods: [from: number, to: number][] = [];
  readonly #known = new WeakMap<object, Json>();
  readonly #numbers = new Map<string, number>();
  readonly #numbered = new WeakMap<object, number>();

  constructor(left: readonly Step[], right: readonly Step[]) {
    const [a, b] = [this.#survey(left), this.#survey(right)];
    for (const id of a) if (b.has(id)) this.#meant.add(id);
  }

  /** Notes when a branch ran and the ids that it was given, and gives all its UUIDs. */
  #survey(branch: readonly Step[]): Set<string> {
    const found = new Set<string>();
    for (const step of branch) {
      const given = step.kind === "input" || step.kind === "update";
      this.#scan(step.changes, given ? this.#meant : found);
      this.#scan(step.answers, this.#meant);
      this.#ran(step.time, step.time);
      for (const [span] of walkSpans(step.tasks)) {
        this.#scan([span.input, span.output, span.writes], found);
        this.#ids.add(span.toolCallId);
        this.#ran(span.start, span.end ?? span.start);
      }
    }
    return found;
  }

  #ran(start: number, end: number): void {
    const last = this.#periods.at(-1);
    if (last !== undefined && start >= last[0] && start <= last[1]) last[1] = Math.max(last[1], end + SLACK_MS);
    else this.#periods.push([start - SLACK_MS, end + SLACK_MS]);
  }

  #scan(value: unknown, found: Set<string>): void {
    if (typeof value === "string") for (const id of value.match(UUID) ?? []) found.add(id);
    if (typeof value !== "object" || value === null) return;
    const message = value as JsonObject;
    if (!isChatMessage(message)) {
      for (const part of Object.values(value)) this.#scan(part, found);
      return;
    }
    for (const { id } of [message, ...listOf(message.tool_calls)]) this.#ids.add(id);
    this.#scan(comparableMessage(message).content, found);
    this.#scan(comparableMessage(message).calls, found);
  }

  #isNow(time: number): boolean {
    return time > 1e12 && this.#periods.some(([from, to]) => time >= from && time <= to);
  }

  #text(text: string): string {
    return text
      .replace(UUID, (id) => (this.#meant.has(id) ? id : AN_ID))
      .replace(ISO_TIME, (time) => (this.#isNow(Date.parse(time)) ? A_TIME : time));
  }

  #object(value: Json[] | JsonObject): Json {
    if (Array.isArray(value)) return value.map((item) => this.of(item));
    if (isSpecial(value) && value.$pawl === "image") return value;
    const entries = Object.entries(isChatMessage(value) ? comparableMessage(value) : value).map(
      ([key, part]): [string, Json] => {
        const isId = typeof part === "string" && /id$/i.test(key) && this.#ids.has(part);
        return [key, isId ? AN_ID : this.of(part)];
      },
    );
    // Keys that are new ids would all become one, so they are numbered.
    let count = 0;
    const named = entries.map(([key, part]) => [this.#text(key) === key ? key : `${this.#text(key)} ${++count}`, part]);
    return Object.fromEntries(named);
  }

  /** A value with a mark in place of each new id, and of each time at which one of the branches was running. */
  of(value: Json): Json {
    if (typeof value === "string") return this.#text(value);
    if (typeof value === "number") return this.#isNow(value) ? A_TIME : value;
    if (typeof value !== "object" || value === null) return value;
    const normalized = this.#known.get(value) ?? this.#object(value);
    this.#known.set(value, normalized);
    return normalized;
  }

  /** A number that is the same for values that differ only in ids, timestamps and key order. */
  number(value: Json | undefined): number {
    const isObject = typeof value === "object" && value !== null;
    const known = isObject ? this.#numbered.get(value) : undefined;
    if (known !== undefined) return known;
    const text = value === undefined ? "" : JSON.stringify(this.of(value), inKeyOrder);
    const number = this.#numbers.get(text) ?? this.#numbers.size;
    this.#numbers.set(text, number);
    if (isObject) this.#numbered.set(value, number);
    return number;
  }
}

const inKeyOrder = (_: string, part: unknown): unknown =>
  isRecord(part) ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1))) : part;
