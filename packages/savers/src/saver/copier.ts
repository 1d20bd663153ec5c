import { isImmutable } from "@pawl/graph";
import type { Codec } from "@pawl/storage";

/** Below this depth values are left to the codec, which also finds cycles. */
export const WALK_DEPTH = 16;

/** After this many parts the value is encoded once, which refuses one that is too large because it repeats shared parts. */
const LONG_WALK = 100_000;

/** Whether a value is an ordinary array, with no gaps and no named properties. */
export function isList(value: unknown): value is unknown[] {
  if (!Array.isArray(value) || Object.getPrototypeOf(value) !== Array.prototype) return false;
  if (isImmutable(value)) return true;
  const keys = Object.keys(value);
  return keys.length === value.length && (keys.length === 0 || keys[keys.length - 1] === String(keys.length - 1));
}

/** Whether a value is an ordinary object, with no symbol keys. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null || Object.getPrototypeOf(value) !== Object.prototype) return false;
  return Object.getOwnPropertySymbols(value).length === 0;
}

/** The fields of checkpoints and records that hold lists and objects of the engine's making. */
const ENGINE_FIELDS = new Set(["tasks", "writers", "result", "writes", "routes", "span", "exchanges", "request"]);

/** Copies values as storing and loading them would, but shares the parts that cannot change. */
export class Copier {
  readonly codec: Codec;
  readonly #checksShared: boolean;
  #root: unknown;
  #walked = 0;

  /** With `checksShared`, the parts that are shared are refused too if they could not be stored. */
  constructor(codec: Codec, checksShared: boolean) {
    this.codec = codec;
    this.#checksShared = checksShared;
  }

  copy<T>(value: T): T {
    this.#root = value;
    this.#walked = 0;
    const copy = this.#copy(value, 0) as T;
    this.#root = undefined;
    return copy;
  }

  /** `copy` for a checkpoint or a record. What the engine made is known to be ordinary, which is slow to find out. */
  copyBody<T>(body: T): T {
    if (typeof body !== "object" || isImmutable(body)) return this.copy(body);
    if (Array.isArray(body)) return body.map((item) => this.copyBody(item)) as T;
    const copy = { ...body } as Record<string, unknown>;
    for (const key in copy) {
      const member = copy[key];
      if (typeof member !== "object" && isImmutable(member)) continue;
      copy[key] = ENGINE_FIELDS.has(key) ? this.copyBody(member) : this.copy(member);
    }
    return copy as T;
  }

  #copy(value: unknown, depth: number): unknown {
    if (isImmutable(value)) {
      if (this.#checksShared && typeof value === "object" && value !== null) this.codec.check(value);
      return value;
    }
    if (++this.#walked === LONG_WALK) this.codec.encode(this.#root);
    if (depth < WALK_DEPTH && isList(value)) return value.map((item) => this.#copy(item, depth + 1));
    if (depth >= WALK_DEPTH || !isRecord(value)) return this.codec.decode(this.codec.encode(value));
    const copy = { ...value };
    for (const key in copy) {
      const member = copy[key];
      if (typeof member === "object" || !isImmutable(member)) copy[key] = this.#copy(member, depth + 1);
    }
    return copy;
  }
}
