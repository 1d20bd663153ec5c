import { expect, test } from "vitest";
import { decodeText } from "./text-decoding.ts";

test.each([
  ["UTF-8", [0xe2, 0x82, 0xac], "€"],
  ["UTF-8 with a mark", [0xef, 0xbb, 0xbf, 0x61, 0xff], "a\ufffd"],
  ["little-endian UTF-16", [0xff, 0xfe, 0xac, 0x20], "€"],
  ["big-endian UTF-16", [0xfe, 0xff, 0x20, 0xac], "€"],
  ["windows-1252", [0x80, 0x81, 0x8e, 0x93, 0x99, 0x9f, 0xe9], "€\x81Ž“™Ÿé"],
])("%s is read", (_, bytes, text) => {
  expect(decodeText(new Uint8Array(bytes))).toBe(text);
});
