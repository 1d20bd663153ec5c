import { encodeBase64, isPlainObject, sha256, splitWords, wordForms } from "@pawl/base";
import type { Codec } from "@pawl/storage";
import { selectFields } from "../items/field-path.ts";
import { fieldOf } from "../items/filter.ts";
import type { Change, ItemWrite } from "./backend.ts";

// A term is what the index finds an item by: a word, or a field with its value. It is short, and holds no space.

/** The terms of an item. */
export interface ItemTerms {
  /** How often each term occurs. */
  counts: Map<string, number>;
  /** How many words the item has. */
  length: number;
}

/** Fields that are nested deeper are not indexed. */
const MAX_DEPTH = 4;

const MAX_WORD_LENGTH = 32;

/** The first `bytes` of a text's SHA-256, in base64. */
export function digest(text: string, bytes: number): string {
  const hex = sha256(text);
  return encodeBase64(new Uint8Array(bytes).map((_, at) => Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16)));
}

/** The term of a word. */
export const wordTerm = (word: string): string => (word.length > MAX_WORD_LENGTH ? `#${digest(word, 15)}` : word);

/** Two fields may share a term. That costs only time, as each item that the index finds is tested. */
const fieldTerm = (path: readonly string[], token: string): string => `=${digest(JSON.stringify([path, token]), 6)}`;

/** Text that equal values share. An object has none, and nor does `undefined`, which a missing field equals. */
function tokenOf(value: unknown): string | undefined {
  return Array.isArray(value) ? `list ${value.map(scalarToken)}` : scalarToken(value);
}

function scalarToken(value: unknown): string | undefined {
  if (value instanceof Date) return `date ${value.getTime()}`;
  return value === undefined || Object(value) === value ? undefined : `${typeof value} ${value}`;
}

/** A filter can name the positions and the length of a list as fields. The index leaves those out. */
const isIndexed = (key: string, parents: readonly string[]): boolean =>
  parents.length < MAX_DEPTH && !/^(\d+|length)$/.test(key);

const isContainer = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !ArrayBuffer.isView(value);

function* fieldTerms(value: unknown, path: readonly string[]): Generator<string> {
  if (!isContainer(value) || Array.isArray(value)) return;
  for (const key of Object.getOwnPropertyNames(value)) {
    if (!isIndexed(key, path)) continue;
    const field = fieldOf(value, key);
    const token = tokenOf(field);
    if (token !== undefined) yield fieldTerm([...path, key], token);
    yield* fieldTerms(field, [...path, key]);
  }
}

/** The strings and numbers in a value. An instance of a registered class may hold a cycle. */
function textsOf(value: unknown): string[] {
  const texts: string[] = [];
  const objects = new Set<object>([[value]]);
  for (const object of objects) {
    for (const part of object instanceof Map || object instanceof Set ? object.values() : Object.values(object)) {
      if (typeof part === "string" || typeof part === "number" || typeof part === "bigint") texts.push(String(part));
      else if (isContainer(part)) objects.add(part);
    }
  }
  return texts;
}

/** Makes the terms of an item. */
export function termsOf({ text, fields }: Pick<ItemWrite, "text" | "fields">, codec: Codec): ItemTerms {
  const value = codec.decode(text);
  const words = textsOf(fields ? selectFields(value, fields) : value).flatMap(splitWords);
  const counts = new Map<string, number>();
  const count = (term: string): unknown => counts.set(term, (counts.get(term) ?? 0) + 1);
  for (const word of words) for (const form of wordForms(word)) count(wordTerm(form));
  for (const term of fieldTerms(value, [])) count(term);
  return { counts, length: words.length };
}

/** The terms of each item that is written. */
export function termsOfChanges(changes: readonly Change[], codec: Codec): Map<Change, ItemTerms> {
  return new Map(changes.flatMap((change) => (change.text === null ? [] : [[change, termsOf(change, codec)]])));
}

/** Lists of terms. An item that passes the filter, which must be valid, has a term from each list. */
export function requiredTerms(filter: unknown, path: readonly string[] = []): string[][] {
  if (!isPlainObject(filter)) return oneOf([filter], path);
  return Object.entries(filter).flatMap(([key, operand]) => {
    if (key === "$eq") return oneOf([operand], path);
    if (key === "$in") return oneOf(operand as unknown[], path);
    return key.startsWith("$") || !isIndexed(key, path) ? [] : requiredTerms(operand, [...path, key]);
  });
}

function oneOf(choices: unknown[], path: readonly string[]): string[][] {
  const tokens = [...new Set(choices.map(tokenOf))];
  if (path.length === 0 || !tokens.every((token) => token !== undefined)) return [];
  return [tokens.map((token) => fieldTerm(path, token))];
}
