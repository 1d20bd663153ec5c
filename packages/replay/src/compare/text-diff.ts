import { toJsonText, toJsonValue } from "@pawl/base";
import { type BaseMessage, isBaseMessage } from "@pawl/messages";
import { structuredPatch } from "diff";
import { reportable } from "./hidden-text.ts";
import { comparableMessage, type Mismatch } from "./mismatch.ts";

/** How many characters are shown before the first change, and after the last. */
const MARGIN = 160;
const MAX_LINES = 40;
const MAX_LINE_LENGTH = 600;
const MAX_EDITS = 1000;

/** Text that a terminal shows as it is, on one line. */
export const printable = (text: string): string =>
  text.replace(
    /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu,
    (mark) => `\\u${(mark.codePointAt(0) as number).toString(16).padStart(4, "0")}`,
  );

/** Both texts with most of their common start and end removed. */
function aroundChanges(saved: string, today: string): string[] {
  const shortest = Math.min(saved.length, today.length);
  let head = 0;
  while (head < shortest && saved[head] === today[head]) head++;
  let tail = 0;
  while (tail < shortest - head && saved.at(-1 - tail) === today.at(-1 - tail)) tail++;
  const [from, cut] = [Math.max(0, head - MARGIN), Math.max(0, tail - MARGIN)];
  return [saved, today].map(
    (text) => `${from > 0 ? "…" : ""}${text.slice(from, text.length - cut)}${cut > 0 ? "…" : ""}`,
  );
}

/** The lines that differ: "-" marks what was saved, and "+" what today's code gives. */
export function textDiff(saved: string, today: string): string {
  const [a = "", b = ""] = aroundChanges(reportable(saved), reportable(today)).map((text) =>
    text === "" ? "" : `${text}\n`,
  );
  const patch = structuredPatch("", "", a, b, "", "", { context: 2, maxEditLength: MAX_EDITS });
  const whole = (mark: string, text: string): string[] => text.split("\n", MAX_LINES / 2).map((line) => mark + line);
  const lines = patch?.hunks.flatMap((hunk, index) => (index === 0 ? hunk.lines : [" …", ...hunk.lines])) ?? [
    ...whole("-", a),
    ...whole("+", b),
  ];
  const shown = lines.slice(0, MAX_LINES).map((line) => {
    const text = line.length > MAX_LINE_LENGTH ? `${line.slice(1, MAX_LINE_LENGTH)}…` : line.slice(1);
    return `${line[0]} ${printable(text)}`.trimEnd();
  });
  return [...shown, ...(lines.length > MAX_LINES ? [`  … and ${lines.length - MAX_LINES} more lines`] : [])].join("\n");
}

function messageText(message: BaseMessage): string {
  const { type, name, content, tool_calls = [], status } = comparableMessage(message);
  const calls = (tool_calls as { name: string; args: unknown }[]).map(
    (call) => `${call.name}(${toJsonText(call.args)})`,
  );
  const said = [typeof content === "string" ? content : toJsonText(content), ...calls].filter(Boolean).join("\n");
  return `${[type, name, status].filter(Boolean).join(" ")}: ${said}`;
}

/** A value as lines that are worth comparing. */
export function showValue(value: unknown): string {
  if (value === undefined || typeof value === "string") return value ?? "";
  if (isBaseMessage(value)) return messageText(value);
  if (Array.isArray(value) && value.every(isBaseMessage)) return value.map(messageText).join("\n");
  const said = (part: unknown): string | undefined => (isBaseMessage(part) ? messageText(part) : undefined);
  return JSON.stringify(toJsonValue(value, said), null, 2) ?? String(value);
}

/** A mismatch as its place within `name`, and a diff. */
export function showMismatch(name: string, { path, saved, today }: Mismatch): string {
  const place = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("");
  const quoted = typeof saved !== typeof today || saved === "" || today === "";
  const [a = "", b = ""] = [saved, today].map((value) =>
    quoted && typeof value === "string" ? JSON.stringify(value) : showValue(value),
  );
  return `${printable(name + reportable(place))}\n${textDiff(a, b)}`;
}
