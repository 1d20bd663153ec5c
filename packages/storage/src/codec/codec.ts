import { BUILT_IN_FORMS } from "./built-ins.ts";
import { CLASS_TAG, type DecodeOptions, decode } from "./decoder.ts";
import { DOCUMENT_FORM } from "./documents.ts";
import { type EncodeOptions, encode } from "./encoder.ts";
import { InvalidStoredClassError } from "./errors.ts";
import type { Form } from "./form.ts";
import { MESSAGE_FORMS } from "./messages.ts";
import { isPlainData } from "./plain-data.ts";

/** Lets instances of a class be stored. A subclass needs an entry of its own. */
// biome-ignore lint/suspicious/noExplicitAny: one list holds entries for different classes.
export interface StoredClass<T = any, Data = any> {
  /** Stored with each instance, so it must stay the same when the class is renamed. */
  name: string;
  class: { prototype: T };
  /** Gives storable data for an instance. */
  encode(instance: T): Data;
  /** Makes an instance from that data. */
  decode(data: Data): T;
}

/** Turns values into text that any text column holds, and back. What would not come back the same is refused. */
export class Codec {
  readonly #byPrototype = new Map<object | null, Form>();
  readonly #byTag = new Map<string, Form>();

  constructor(classes: readonly StoredClass[] = []) {
    for (const form of [...BUILT_IN_FORMS, ...MESSAGE_FORMS, DOCUMENT_FORM]) this.#add(form);
    classes.forEach((entry, position) => {
      const complete = [entry?.class, entry?.encode, entry?.decode].every((part) => typeof part === "function");
      if (!complete || typeof entry.name !== "string" || entry.name === "") {
        throw new InvalidStoredClassError(position, "must be { name, class, encode, decode }");
      }
      const tag = CLASS_TAG + entry.name;
      const { prototype } = entry.class;
      if (this.#byTag.has(tag) || this.#byPrototype.has(prototype)) {
        throw new InvalidStoredClassError(position, "repeats a name or a class that can already be stored; remove it");
      }
      this.#add({ tag, prototype, pack: (value) => entry.encode(value), unpack: (data) => entry.decode(data) });
    });
  }

  #add(form: Form): void {
    this.#byPrototype.set(form.prototype, form);
    this.#byTag.set(form.tag, form);
  }

  /** Throws `UnstorableValueError`, with the path, for anything that `decode` could not give back. */
  encode(value: unknown, options: EncodeOptions = {}): string {
    return encode(value, this.#byPrototype, options);
  }

  /** Throws what `encode` would, and builds no text for frozen plain data. */
  check(value: unknown): void {
    if (!isPlainData(value)) this.encode(value);
  }

  /** Gives a new, unfrozen value each time. */
  decode(text: string, options: DecodeOptions = {}): unknown {
    return decode(text, this.#byTag, options);
  }
}
