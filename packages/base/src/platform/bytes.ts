/** Bytes as base64. */
export const encodeBase64 = (bytes: Uint8Array): string =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");

/** The bytes of base64. */
export const decodeBase64 = (text: string): Uint8Array => Buffer.from(text, "base64");

/** Whether two arrays hold the same bytes. */
export const sameBytes = (a: Uint8Array, b: Uint8Array): boolean => Buffer.compare(a, b) === 0;

/** Node's Buffer, or a plain Uint8Array in its place on a host that has none. */
export const HostBuffer: { prototype: Uint8Array; from(buffer: ArrayBuffer): Uint8Array } = Buffer;
