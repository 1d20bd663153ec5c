import type * as Node from "../bytes.ts";

/** How many bytes are passed as the arguments of one call. */
const SLICE = 8192;

export const encodeBase64: typeof Node.encodeBase64 = (bytes) => {
  let binary = "";
  for (let start = 0; start < bytes.length; start += SLICE) {
    binary += String.fromCharCode(...bytes.subarray(start, start + SLICE));
  }
  return btoa(binary);
};

/** As lenient as Node: it takes the URL alphabet, stops at padding, and skips what is not base64. */
export const decodeBase64: typeof Node.decodeBase64 = (text) => {
  const digits = text
    .replace(/=.*/s, "")
    .replaceAll("-", "+")
    .replaceAll("_", "/")
    .replace(/[^A-Za-z\d+/]/g, "");
  const binary = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  const bytes = new Uint8Array(binary.length);
  for (let position = 0; position < bytes.length; position++) bytes[position] = binary.charCodeAt(position);
  return bytes;
};

export const sameBytes: typeof Node.sameBytes = (a, b) =>
  a.length === b.length && a.every((byte, position) => byte === b[position]);

export const HostBuffer: typeof Node.HostBuffer = globalThis.Buffer ?? {
  prototype: Object.create(Uint8Array.prototype),
  from: (buffer: ArrayBuffer) => new Uint8Array(buffer),
};
