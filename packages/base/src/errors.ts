/** A name as error messages show it: quoted, with control characters escaped. */
export const quote = (name: string): string => JSON.stringify(name);

/** The base of every error that Pawl throws. `code` is stable across releases; the message is not. */
export class PawlError extends Error {
  override name = "PawlError";
  readonly code: string;

  constructor(code: string, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** A graph, or a call to one, is set up in a way that cannot work. */
export class GraphValueError extends PawlError {
  override name = "GraphValueError";
}
