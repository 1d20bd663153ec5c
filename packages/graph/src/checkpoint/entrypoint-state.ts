/** The state of an entrypoint: its latest input and result, and what that result saved for the next call. */
export const ENTRYPOINT_KEYS = { input: "input", output: "output", previous: "previous" } as const;

/** A result of an entrypoint that saves something else than it returns. Made by `entrypoint.final`. */
export class EntrypointFinal<Value = unknown, Saved = unknown> {
  // Stops TypeScript from accepting a plain object with the same fields.
  declare private readonly brand: never;
  readonly value: Value;
  readonly save: Saved;

  constructor(value: Value, save: Saved) {
    this.value = value;
    this.save = save;
  }
}

/** What an entrypoint's function returned, as an update of its state. */
export function entrypointUpdate(result: unknown): Record<"output" | "previous", unknown> {
  return result instanceof EntrypointFinal
    ? { output: result.value, previous: result.save }
    : { output: result, previous: result };
}
