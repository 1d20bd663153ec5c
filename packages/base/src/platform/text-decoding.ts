import { isUtf8 } from "node:buffer";
import { requireModule } from "./require-module.ts";

type Decoder = { legacyHookDecode(bytes: Uint8Array, fallback: string): string };

/** The start of a text file. Without a byte order mark it is UTF-8, or else what Excel writes in western locales. */
export function decodeText(bytes: Uint8Array, maxBytes: number): string {
  const { legacyHookDecode } = requireModule<Decoder>("@exodus/bytes/encoding-lite.js", import.meta.url);
  return legacyHookDecode(bytes.subarray(0, maxBytes), isUtf8(bytes) ? "utf-8" : "windows-1252");
}
