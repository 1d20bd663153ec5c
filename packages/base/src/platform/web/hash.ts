import { sha256 as digest } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type * as Node from "../hash.ts";

/** Web Crypto has no synchronous digest. */
export const sha256: typeof Node.sha256 = (data) =>
  bytesToHex(digest(typeof data === "string" ? new TextEncoder().encode(data) : data));
