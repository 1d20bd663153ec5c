import { PawlError } from "@pawl/base";

/** A namespace is not a list of non-empty strings. */
export class InvalidNamespaceError extends PawlError {
  override name = "InvalidNamespaceError";
  readonly namespace: unknown;

  constructor(namespace: unknown, problem: string) {
    super("INVALID_NAMESPACE", `${problem} A namespace is a list of non-empty strings, such as ["users", "ada"].`);
    this.namespace = namespace;
  }
}

/** A store was given an argument or option that it cannot use. */
export class InvalidStoreArgumentError extends PawlError {
  override name = "InvalidStoreArgumentError";
  readonly argument: string;

  constructor(argument: string, requirement: string) {
    super("INVALID_STORE_ARGUMENT", `The store's "${argument}" ${requirement}${requirement.endsWith("?") ? "" : "."}`);
    this.argument = argument;
  }
}

/** A write with `ifVersion` found the item at another version. Nothing was written. */
export class StoreConflictError extends PawlError {
  override name = "StoreConflictError";
  readonly key: string;

  constructor({ key, ifVersion }: { key: string; ifVersion?: string | null }) {
    const problem = ifVersion === null ? "already exists" : "has been changed or removed since it was read";
    super("STORE_CONFLICT", `The item ${JSON.stringify(key)} ${problem}. Read it, and try again.`);
    this.key = key;
  }
}

/** The embedding model failed, or gave vectors that do not fit the index. Nothing was written. */
export class EmbeddingError extends PawlError {
  override name = "EmbeddingError";

  constructor(problem: string, options?: { cause?: unknown }) {
    super("EMBEDDING_FAILED", `The store's embedding model ${problem}`, options);
  }
}

/** Puts a model's tag, such as `1536 "small"`, into words. */
function describeModel(tag: string): string {
  const [, dims, name] = /^(\d+) (.*)$/s.exec(tag) ?? [];
  return `${name?.startsWith('""') ? "a function with no name" : `the model ${name}`} (${dims} dims)`;
}

/** A search by meaning met an item whose vectors came from another model, so the two cannot be compared. */
export class EmbeddingMismatchError extends PawlError {
  override name = "EmbeddingMismatchError";
  readonly namespace: string[];
  readonly key: string;

  constructor(item: { namespace: string[]; key: string }, stored: string, current: string) {
    const cause = stored.startsWith(current)
      ? "was embedded by a function that gave other vectors than the store's index gives now"
      : `was embedded by ${describeModel(stored)}, but the store's index has ${describeModel(current)}`;
    super(
      "EMBEDDING_MISMATCH",
      `The item ${JSON.stringify(item.key)} in ${JSON.stringify(item.namespace)} ${cause}. Go back to that model, or call the store's reindex() to embed the items again.`,
    );
    this.namespace = item.namespace;
    this.key = item.key;
  }
}
