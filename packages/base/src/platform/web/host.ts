import { circularDeepEqual } from "fast-equals";
import { inspect as describe } from "loupe";
import type * as Node from "../host.ts";

export const inspect: typeof Node.inspect = (value) => describe(value);

export const isDeepStrictEqual: typeof Node.isDeepStrictEqual = circularDeepEqual;

export const warn: typeof Node.warn = (message) => console.warn(`PawlWarning: ${message}`);

/** Only Node counts a signal's listeners. */
export const allowAnyListeners: typeof Node.allowAnyListeners = () => {};

export const isError: typeof Node.isError = (value): value is Error =>
  value instanceof Error || Object.prototype.toString.call(value) === "[object Error]";
