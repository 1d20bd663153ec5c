import { format } from "@cfworker/json-schema";
import { toUnicodePattern } from "./unicode-pattern.ts";

const DURATION = /^P(?=.)(\d+Y)?(\d+M)?(\d+W)?(\d+D)?(T(?=.)(\d+H)?(\d+M)?(\d+([.,]\d+)?S)?)?$/i;

function isPattern(text: string): boolean {
  try {
    toUnicodePattern(text);
    return true;
  } catch {
    return false;
  }
}

let corrected = false;

/** Replaces the validator's format checks that reject valid values. It has no API for this, so its table is patched. */
export function correctFormats(): void {
  if (corrected) return;
  corrected = true;
  const fits = { ...format };
  Object.assign(format, {
    // RFC 3986 allows an empty path, as in "magnet:?xt=…".
    uri: (text: string) => /^[a-z][a-z0-9+.-]*:/i.test(text) && fits["uri-reference"]?.(text),
    // RFC 1034 ends an absolute name with a dot.
    hostname: (text: string) => fits.hostname?.(text.replace(/\.$/, "")),
    // ISO 8601 allows "PT1H30S" and "PT0.5S", which Java and Python write.
    duration: (text: string) => DURATION.test(text),
    regex: isPattern,
    "relative-json-pointer": (text: string) =>
      fits["relative-json-pointer"]?.(text.replace(/^(\d+)[+-][1-9]\d*/, "$1")),
  });
}
