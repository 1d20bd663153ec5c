import { localPrototypeOf } from "@pawl/base";
import { isDocument, MAX_DEPTH } from "@pawl/graph";
import { isLangChainMessage, toOwnMessage } from "@pawl/messages";
import { DOCUMENT_FORM } from "./documents.ts";
import { UnstorableValueError } from "./errors.ts";
import type { Form, Step } from "./form.ts";

/** The most characters in one encoded value. */
const MAX_ENCODED_LENGTH = 2 ** 28;

/** Leaves room for the levels that a message, a Map or a saver's own record adds around the deepest state. */
const MAX_NESTING = 2 * MAX_DEPTH;

const NO_ESCAPES = /^[ !#-[\]-~]*$/;

/** Keeps large strings and bytes outside the value, so that one that appears many times can be kept once. */
export interface BlobSink {
  /** Strings, and bytes as base64, of at least this many characters go to `keep`. */
  minLength: number;
  /** Takes text that is safe in a text column, and gives the reference that `decode` will ask for. */
  keep(text: string): string;
}

/** Options of `Codec.encode`. */
export interface EncodeOptions {
  /** What an error calls the value. Defaults to `value`. */
  name?: string;
  blobs?: BlobSink;
}

/** Thrown at the value that cannot be stored. It gathers its path on the way out, so success pays nothing for paths. */
class Refusal {
  steps: Step[] = [];
  readonly problem: string;
  readonly cause: unknown;

  constructor(problem: string, cause?: unknown) {
    this.problem = problem;
    this.cause = cause;
  }
}

/** Writes a value as JSON in which an object with one key, starting with `$`, stands for what JSON cannot hold. */
export function encode(value: unknown, forms: ReadonlyMap<object | null, Form>, options: EncodeOptions): string {
  try {
    return new Encoder(forms, options.blobs).write(value, 0);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const shown = error.steps.slice(0, 20).map(showStep).join("");
    const path = `${options.name ?? "value"}${shown}${error.steps.length > 20 ? "…" : ""}`;
    throw new UnstorableValueError(path, error.problem, error.cause === undefined ? undefined : { cause: error.cause });
  }
}

function showStep(step: Step): string {
  return typeof step === "string" && /^[A-Za-z_$][\w$]*$/.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;
}

function within(step: Step, error: unknown): unknown {
  if (error instanceof Refusal) error.steps.unshift(step);
  return error;
}

/** Most keys and short strings need no escapes, and finding that out is quicker than a call of `JSON.stringify`. */
const quoted = (text: string): string =>
  text.length < 128 && NO_ESCAPES.test(text) ? `"${text}"` : JSON.stringify(text);

class Encoder {
  readonly #forms: ReadonlyMap<object | null, Form>;
  readonly #blobs: BlobSink | undefined;
  readonly #ancestors = new Set<object>();
  #length = 0;

  constructor(forms: ReadonlyMap<object | null, Form>, blobs: BlobSink | undefined) {
    this.#forms = forms;
    this.#blobs = blobs;
  }

  write(value: unknown, depth: number): string {
    if (typeof value !== "object" || value === null) return this.#counted(this.#primitive(value));
    if (this.#ancestors.has(value)) throw new Refusal("it refers back to an object that holds it. Remove the cycle.");
    if (depth > MAX_NESTING) throw new Refusal(`it is nested more than ${MAX_NESTING} levels deep. Flatten it.`);
    this.#ancestors.add(value);
    const prototype = Object.getPrototypeOf(value);
    let text: string;
    if (prototype === Object.prototype) text = this.#record(value, depth + 1);
    else if (prototype === Array.prototype) text = this.#list(value as unknown[], depth + 1);
    else text = this.#instance(value, prototype, depth);
    this.#ancestors.delete(value);
    return text;
  }

  /** Counts as it goes, so that a value that repeats shared parts endlessly is refused before it fills memory. */
  #counted(text: string): string {
    this.#length += text.length + 1;
    if (this.#length <= MAX_ENCODED_LENGTH) return text;
    throw new Refusal(`the whole value is over ${MAX_ENCODED_LENGTH} characters. Store it in parts.`);
  }

  #primitive(value: unknown): string {
    switch (typeof value) {
      case "string": {
        if (value.length > MAX_ENCODED_LENGTH) return value;
        // JSON escapes NUL and lone surrogates, which text columns cut or refuse.
        const text = quoted(value);
        if (!this.#blobs || value.length < this.#blobs.minLength) return text;
        return `{"$blob":${JSON.stringify(this.#blobs.keep(text))}}`;
      }
      case "number":
        if (Object.is(value, -0)) return '{"$number":"-0"}';
        return Number.isFinite(value) ? String(value) : `{"$number":"${value}"}`;
      case "bigint":
        return `{"$bigint":"${value}"}`;
      case "undefined":
        return '{"$undefined":0}';
      case "function":
      case "symbol":
        throw new Refusal(`it is a ${typeof value}. Store only data.`);
      default:
        return String(value);
    }
  }

  #list(list: unknown[], depth: number): string {
    const keys = Object.keys(list);
    if (keys.length !== list.length || (list.length > 0 && keys.at(-1) !== String(list.length - 1))) {
      throw new Refusal("it is an array with gaps or named properties. Copy it with Array.from.");
    }
    let text = this.#counted("[");
    let position = 0;
    try {
      for (; position < list.length; position++) text += (position > 0 ? "," : "") + this.write(list[position], depth);
    } catch (error) {
      throw within(position, error);
    }
    return `${text}]`;
  }

  #record(record: object, depth: number): string {
    for (const symbol of Object.getOwnPropertySymbols(record)) {
      if (!Object.prototype.propertyIsEnumerable.call(record, symbol)) continue;
      throw new Refusal(`it has the symbol key ${String(symbol)}. Use a string key.`);
    }
    const keys = Object.keys(record);
    let text = this.#counted("{");
    let separator = "";
    for (const key of keys) {
      try {
        text += `${separator}${this.#counted(quoted(key))}:${this.write(Reflect.get(record, key), depth)}`;
      } catch (error) {
        throw within(key, error);
      }
      separator = ",";
    }
    return keys.length === 1 && keys[0]?.startsWith("$") ? `{"$plain":${text}}}` : `${text}}`;
  }

  #instance(value: object, prototype: object | null, depth: number): string {
    const form = this.#forms.get(localPrototypeOf(value)) ?? (isDocument(value) ? DOCUMENT_FORM : undefined);
    if (!form) return this.#foreign(value, prototype as object, depth);
    const data = attempt(() => form.pack(value));
    try {
      return `{${quoted(form.tag)}:${this.write(data, depth + 1)}}`;
    } catch (error) {
      if (error instanceof Refusal && form.locate) error.steps = form.locate(error.steps, data);
      throw error;
    }
  }

  #foreign(value: object, prototype: object, depth: number): string {
    if (isLangChainMessage(value))
      return this.write(
        attempt(() => toOwnMessage(value)),
        depth,
      );
    const name = Object.hasOwn(prototype, "constructor") ? prototype.constructor?.name : "";
    // Objects and arrays from another realm, such as a test runner's sandbox, have prototypes of their own.
    if (name === "Object" && Object.getPrototypeOf(prototype) === null) return this.#record(value, depth + 1);
    if (name === "Array" && Array.isArray(value)) return this.#list(value, depth + 1);
    throw new Refusal(
      `it is an instance of ${name || "an unnamed class"}. Store plain data, or register the class with the "classes" option.`,
    );
  }
}

function attempt<T>(convert: () => T): T {
  try {
    return convert();
  } catch (error) {
    throw new Refusal(error instanceof Error ? error.message : String(error), error);
  }
}
