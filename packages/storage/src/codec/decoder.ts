import { PawlError } from "@pawl/base";
import { UnreadableValueError } from "./errors.ts";
import type { Form } from "./form.ts";

/** Options of `Codec.decode`. */
export interface DecodeOptions {
  /** Gives the text that was handed to `BlobSink.keep` for a reference. */
  loadBlob?(reference: string): string | undefined;
}

type Fields = Record<string, unknown>;

/** Reads what `encode` wrote. A tag only ever picks one of `forms`. */
export function decode(text: string, forms: ReadonlyMap<string, Form>, { loadBlob }: DecodeOptions): unknown {
  function revive(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) {
      for (let position = 0; position < value.length; position++) value[position] = revive(value[position]);
      return value;
    }
    const keys = Object.keys(value);
    const [tag] = keys;
    return keys.length === 1 && tag?.startsWith("$")
      ? untag(tag, (value as Fields)[tag])
      : reviveFields(value as Fields, keys);
  }

  function reviveFields(fields: Fields, keys: string[]): Fields {
    // JSON.parse made every key an own property, so assigning to `__proto__` changes no prototype.
    for (const key of keys) fields[key] = revive(fields[key]);
    return fields;
  }

  function untag(tag: string, data: unknown): unknown {
    switch (tag) {
      case "$plain":
        return reviveFields(data as Fields, Object.keys(data as Fields));
      case "$undefined":
        return undefined;
      case "$number":
        return Number(data);
      case "$bigint":
        return BigInt(data as string);
      case "$blob": {
        const blob = loadBlob?.(data as string);
        if (blob !== undefined) return JSON.parse(blob);
        throw new UnreadableValueError(
          `its part ${JSON.stringify(data)} is missing. Restore the database from a backup.`,
        );
      }
    }
    const form = forms.get(tag);
    if (form) return form.unpack(revive(data));
    throw new UnreadableValueError(
      tag.startsWith(CLASS_TAG)
        ? `the class ${JSON.stringify(tag.slice(CLASS_TAG.length))} is not registered. Add it to the "classes" option.`
        : `the tag ${JSON.stringify(tag)} is unknown. A newer version of Pawl may have written it.`,
    );
  }

  try {
    const parsed: unknown = JSON.parse(text);
    return text.includes('{"$') ? revive(parsed) : parsed;
  } catch (error) {
    if (error instanceof PawlError) throw error;
    throw new UnreadableValueError(error instanceof Error ? error.message : String(error), { cause: error });
  }
}

/** Starts the tag of a registered class, so that no name can clash with a built-in tag. */
export const CLASS_TAG = "$:";
