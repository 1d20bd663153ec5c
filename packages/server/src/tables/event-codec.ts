import { PawlError } from "@pawl/base";
import { Command, GraphDrained, GraphInterrupt, Overwrite, ParentCommand, Send } from "@pawl/graph";
import { isRecord, SavedTexts } from "@pawl/savers";
import { Codec, type StoredClass, UnstorableValueError } from "@pawl/storage";
import { toJson } from "../protocol/json.ts";

/** A string of this many characters is looked for among those that its thread has saved. */
const LONG_TEXT = 8192;

/** Below this depth, a part that cannot be stored is not searched for parts that can. */
const SEARCH_DEPTH = 12;

const stored = <T, Data>(
  name: string,
  type: { prototype: T },
  encode: (instance: T) => Data,
  decode: (data: Data) => T,
): StoredClass => ({ name: `pawl.${name}`, class: type, encode, decode });

/** Comes back from the log as an Error. */
class ErrorSummary {}

/** What events hold and state does not. */
const ENGINE_CLASSES = [
  stored<Command, object>(
    "Command",
    Command,
    (command) => ({ ...command }),
    (fields) => new Command(fields),
  ),
  stored<Send, [string, unknown]>(
    "Send",
    Send,
    ({ node, args }) => [node, args],
    ([node, args]) => new Send(node, args),
  ),
  stored<Overwrite<unknown>, unknown>(
    "Overwrite",
    Overwrite,
    (given) => given.__overwrite__,
    (value) => new Overwrite(value),
  ),
  stored(
    "GraphInterrupt",
    GraphInterrupt,
    ({ interrupts }) => interrupts,
    (list) => new GraphInterrupt(list),
  ),
  stored(
    "ParentCommand",
    ParentCommand,
    ({ commands }) => commands,
    (list) => new ParentCommand(list),
  ),
  stored(
    "GraphDrained",
    GraphDrained,
    ({ reason }) => reason,
    (reason) => new GraphDrained(reason),
  ),
  stored("Error", ErrorSummary, (summary) => ({ ...summary }), restoreError),
];

/** An error from what the log keeps of it. */
export function restoreError({
  name,
  message,
  code,
}: Partial<Record<"name" | "message" | "code", string | undefined>>): Error {
  return Object.assign(code === undefined ? new Error(message) : new PawlError(code, message ?? ""), { name });
}

/** An error as the log keeps it: its name, message and code. A pause, a handoff and a drain keep their class. */
export function loggableError(error: unknown): unknown {
  if (!(error instanceof Error) || ENGINE_CLASSES.some((entry) => entry.class === error.constructor)) return error;
  const { name, message } = error;
  return Object.assign(new ErrorSummary(), { name, message }, error instanceof PawlError && { code: error.code });
}

/** Turns the parts of events into text and back. What a saver would refuse is kept as the JSON that clients get. */
export class EventCodec {
  readonly strict: Codec;

  constructor(classes: readonly StoredClass[] = []) {
    const ours = ENGINE_CLASSES.filter((entry) => !classes.some((theirs) => theirs.class === entry.class));
    this.strict = new Codec([...classes, ...ours]);
  }

  /** Long strings are left out of the text, and added to `texts` by their hashes. */
  encode(value: unknown, texts: Map<string, string>): string {
    function keep(text: string): string {
      const hash = SavedTexts.hashOf(text);
      texts.set(hash, text);
      return hash;
    }
    const options = { blobs: { minLength: LONG_TEXT, keep } };
    try {
      return this.strict.encode(value, options);
    } catch (error) {
      if (!(error instanceof UnstorableValueError)) throw error;
      return this.strict.encode(this.storable(value), options);
    }
  }

  decode(text: string, texts?: ReadonlyMap<string, string>): unknown {
    return this.strict.decode(text, { loadBlob: (hash) => texts?.get(hash) });
  }

  /** A value in which each part that cannot be stored has become JSON. */
  storable(value: unknown, ancestors: readonly unknown[] = []): unknown {
    if (typeof value === "function" || typeof value === "symbol") return undefined;
    if (typeof value !== "object" || value === null) return value;
    if (ancestors.includes(value)) return "[Circular]";
    if (ancestors.length < SEARCH_DEPTH && (Array.isArray(value) || isRecord(value))) {
      const inner = (part: unknown): unknown => this.storable(part, [...ancestors, value]);
      if (Array.isArray(value)) return Array.from(value, inner);
      return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, inner(part)]));
    }
    try {
      this.strict.encode(value);
      return value;
    } catch {
      return JSON.parse(toJson(value));
    }
  }
}
