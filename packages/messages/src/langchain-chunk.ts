import { isLangChainMessage } from "./brands.ts";
import { AIMessageChunk } from "./chunk.ts";

const prototypes = new WeakMap<object, object>();

/** The prototypes of an object, nearest first, without Object's. */
function chainOf(value: object): object[] {
  const parent: object | null = Object.getPrototypeOf(value);
  return parent === null || Object.getPrototypeOf(parent) === null ? [] : [parent, ...chainOf(parent)];
}

/** A prototype that inherits from a LangChain chunk's prototype, hides its members, and adds those of Pawl's chunks. */
function prototypeBelow(theirs: object): object {
  const members: PropertyDescriptorMap = {};
  for (const key of [theirs, ...chainOf(theirs)].flatMap(Reflect.ownKeys)) {
    members[key] = { value: Reflect.get(Object.prototype, key), writable: true };
  }
  const ours = [AIMessageChunk.prototype, ...chainOf(AIMessageChunk.prototype)];
  return Object.create(theirs, Object.assign(members, ...ours.reverse().map(Object.getOwnPropertyDescriptors)));
}

/**
 * Makes a chunk pass LangChain's `AIMessageChunk.isInstance`, if it was read from a LangChain `source`. That test looks
 * for LangChain's own class, which Pawl can only get from an instance. The chunk's behaviour does not change.
 */
export function descendFrom(source: unknown, chunk: AIMessageChunk): AIMessageChunk {
  if (!isLangChainMessage(source)) return chunk;
  const theirs: object = Object.getPrototypeOf(source);
  const prototype = prototypes.get(theirs) ?? prototypeBelow(theirs);
  prototypes.set(theirs, prototype);
  return Object.setPrototypeOf(chunk, prototype);
}
