/** An object from another library or from the wire, whose fields are not yet checked. */
export type Fields = Record<string, unknown>;

/** The value's fields, or none when it is not an object. */
export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}

/** The value when it is a string. */
export function stringOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** A copy without undefined fields, so that spreading it overrides only what was set. */
export function defined<T extends object>(fields: T): T {
  const copy: Fields = {};
  for (const key in fields) if (fields[key] !== undefined) copy[key] = fields[key];
  return copy as T;
}
