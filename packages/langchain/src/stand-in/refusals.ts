import { PawlError } from "@pawl/base";

/** A program under `pawl adopt` used a part of LangGraph.js that Pawl does not have. */
export class NotInPawlError extends PawlError {
  override name = "NotInPawlError";

  constructor(what: string, instead: string) {
    super("NOT_IN_PAWL", `${what} is not available on Pawl. ${instead}`);
  }
}

/**
 * A placeholder for an unsupported function or class. It can be imported or extended, but calling or constructing it
 * throws.
 */
function refusal(name: string, instead: string): () => never {
  function refuse(): never {
    throw new NotInPawlError(name, instead);
  }
  // The other ways in which these classes and constants are used.
  const statics = {
    subscribeTo: refuse,
    writeTo: refuse,
    isInstance: () => false,
    [Symbol.iterator]: refuse,
    [Symbol.toPrimitive]: refuse,
  };
  return Object.assign(Object.defineProperty(refuse, "name", { value: name }), statics);
}

/** A refusal for each of the names, which are separated by white space. */
export const refused = (names: string, instead: string): Record<string, () => never> =>
  Object.fromEntries(
    names
      .trim()
      .split(/\s+/)
      .map((name) => [name, refusal(name, instead)]),
  );

/** Gives an object members that throw when they are read or assigned. */
export function refuseMembers(target: object, owner: string, names: string, instead: string): void {
  for (const name of names.split(" ")) {
    const refuse = refusal(`${owner}'s ${name}`, instead);
    Object.defineProperty(target, name, { get: refuse, set: refuse, configurable: true });
  }
}

/** Gives a class methods that throw when they are called. Unlike `refuseMembers`, it lets a subclass override them. */
export function refuseMethods(type: { name: string; prototype: object }, names: string, instead: string): void {
  for (const name of names.split(" ")) {
    const value = refusal(`${type.name}.${name}()`, instead);
    Object.defineProperty(type.prototype, name, { value, writable: true, configurable: true });
  }
}

/** What to use in place of channels. */
export const NO_CHANNELS =
  "Declare the key with Annotation({ reducer, default }), or with a ReducedValue or UntrackedValue in a StateSchema.";

/** The advice for a program that uses one of LangGraph.js's helpers for savers. */
export const NO_SAVER_KIT =
  "Use MemorySaver, SqliteSaver or PostgresSaver, and copy old threads with `pawl import`. " +
  "For another database, implement Pawl's Checkpointer: see docs/storage.md in the pawl package.";
