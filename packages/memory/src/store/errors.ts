import { PawlError } from "@pawl/graph";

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
    super("INVALID_STORE_ARGUMENT", `The store's "${argument}" ${requirement}.`);
    this.argument = argument;
  }
}

/** The embedding model failed, or gave vectors that do not fit the index. Nothing was written. */
export class EmbeddingError extends PawlError {
  override name = "EmbeddingError";

  constructor(problem: string, options?: { cause?: unknown }) {
    super("EMBEDDING_FAILED", `The store's embedding model ${problem}`, options);
  }
}
