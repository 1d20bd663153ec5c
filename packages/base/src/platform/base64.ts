/** Bytes as base64. */
export const encodeBase64 = (bytes: Uint8Array): string =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString("base64");

/** The bytes of base64. */
export const decodeBase64 = (text: string): Uint8Array => Buffer.from(text, "base64");
