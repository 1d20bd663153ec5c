import { type BaseMessage, type ContentBlock, copyMessage, isToolMessage } from "@pawl/messages";
import { type ToolRuntime, tool } from "@pawl/tools";
import * as z from "zod/v4";
import { checkKeys } from "../../check-options.ts";
import { AgentOptionError } from "../../errors.ts";
import type { AgentMiddleware } from "../types.ts";
import { setAsideIn } from "./set-aside.ts";

/** Options of `largeResultMiddleware`. Sizes are in characters. */
export interface LargeResultOptions {
  /** The longest result that the model sees whole, and the most that it reads at once. 20,000 by default. */
  maxChars?: number;
  /** How much it sees of a longer one, half from the start and half from the end. A fifth of `maxChars` by default. */
  previewChars?: number;
}

const OWNER = "largeResultMiddleware";
const READ_TOOL = "read_tool_result";

/** How many results a summary, or the answer to an unknown id, names. The latest are named. */
const MAX_LISTED = 20;

/** How much is shown before a text that was searched for, as a part of the page. */
const LEAD_IN = 0.1;

const ids = new WeakMap<BaseMessage, string>();

/**
 * A hash of the result's text (FNV-1a). Call ids are not unique with some providers, and message ids differ in each
 * test run.
 */
function idOf(result: BaseMessage): string {
  if (!ids.has(result)) {
    const { text } = result;
    let hash = 0x811c9dc5;
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
    ids.set(result, `r${(hash >>> 0).toString(36)}${text.length.toString(36)}`);
  }
  return ids.get(result) as string;
}

/** A place in a text, moved back if it lies within a character. */
const boundary = (text: string, at: number): number =>
  at > 0 && (text.codePointAt(at - 1) ?? 0) > 0xffff ? at - 1 : at;

/** A copy with other text, and the same attachments. */
function withText(message: BaseMessage, text: string): BaseMessage {
  const { content } = message;
  const others: ContentBlock[] = typeof content === "string" ? [] : content.filter(({ type }) => type !== "text");
  return copyMessage(message, { content: others.length === 0 ? text : [{ type: "text", text }, ...others] });
}

function preview(result: BaseMessage, size: number): string {
  const { text } = result;
  const [from, to] = [boundary(text, Math.ceil(size / 2)), boundary(text, text.length - Math.floor(size / 2))];
  const note = `[Characters ${from} to ${to} of ${text.length} are left out. To read them, call ${READ_TOOL} with id "${idOf(result)}" and offset ${from}.]`;
  return `${text.slice(0, from)}\n\n${note}\n\n${text.slice(to)}`;
}

const listing = (results: readonly BaseMessage[]): string =>
  results
    .slice(-MAX_LISTED)
    .map((result) => `- "${idOf(result)}": ${result.text.length} characters from ${result.name ?? "a tool"}`)
    .join("\n");

function page(text: string, size: number, offset: number, find: string | undefined): string {
  if (offset >= text.length) return `The result has only ${text.length} characters.`;
  const found = find ? text.indexOf(find, offset) : offset;
  if (found < 0) return `The text was not found from offset ${offset} on. The search is exact, and minds case.`;
  const from = boundary(text, Math.max(offset, found - Math.floor(size * LEAD_IN)));
  const to = boundary(text, Math.min(text.length, from + size));
  const next = to < text.length ? `Go on with offset ${to}.` : "This is the end.";
  return `[Characters ${from} to ${to} of ${text.length}. ${next}]\n${text.slice(from, to)}`;
}

/** Shows the model only the start and end of a very large tool result, and lets it read the rest. The state has it whole. */
export function largeResultMiddleware(options: LargeResultOptions = {}): AgentMiddleware {
  checkKeys(OWNER, options, ["maxChars", "previewChars"]);
  const { maxChars = 20_000, previewChars = Math.floor(maxChars / 5) } = options;
  if (!Number.isInteger(maxChars) || maxChars < 100) {
    throw new AgentOptionError("maxChars", `${OWNER} needs a whole number from 100 up as maxChars.`);
  }
  if (!Number.isInteger(previewChars) || previewChars < 0 || previewChars > maxChars) {
    throw new AgentOptionError("previewChars", `${OWNER} needs a whole number from 0 to maxChars as previewChars.`);
  }
  const isLarge = (message: BaseMessage): boolean =>
    isToolMessage(message) && message.name !== READ_TOOL && message.text.length > maxChars;

  function shorten(message: BaseMessage): BaseMessage {
    if (isLarge(message)) return withText(message, preview(message, previewChars));
    const earlier = setAsideIn(message).filter(isToolMessage);
    if (earlier.length === 0) return message;
    return withText(
      message,
      `${message.text}\n\nEarlier results that ${READ_TOOL} can still read:\n${listing(earlier)}`,
    );
  }

  const read = tool(
    ({ id, offset, find }, { state }: ToolRuntime) => {
      const results = (state.messages as BaseMessage[]).flatMap((message) =>
        isLarge(message) ? [message] : setAsideIn(message),
      );
      const result = results.findLast((each) => idOf(each) === id);
      if (result !== undefined) return page(result.text, maxChars, offset ?? 0, find ?? undefined);
      return results.length === 0
        ? "No result has been shortened."
        : `No result has that id. There are:\n${listing(results)}`;
    },
    {
      name: READ_TOOL,
      description: `Read a part of a tool result that was too long to show whole, up to ${maxChars} characters at a time.`,
      schema: z.object({
        id: z.string().describe("The id that the shortened result names"),
        offset: z.number().int().min(0).nullish().describe("The character to start at. 0 by default"),
        find: z.string().nullish().describe("Skips to the next place that has exactly this text"),
      }),
    },
  );

  return { name: OWNER, tools: [read], showMessage: shorten };
}
