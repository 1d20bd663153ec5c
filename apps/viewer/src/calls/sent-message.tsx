import { isSpecial, type Json, type JsonObject } from "@pawl/trace/format";
import { createElement, type ReactNode, useMemo, useState } from "react";
import { partsOf } from "../content/parts.ts";
import { Picture } from "../content/picture.tsx";
import { formatCount } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { isRecord } from "../values/json.ts";
import { JsonTree } from "../values/json-tree.tsx";
import type { Compared } from "./changes.ts";
import { PLACEHOLDER, textOf } from "./request.ts";
import { type DiffSegment, wordChanges } from "./word-changes.ts";

const ROLES = new Map([
  ["system", "System prompt"],
  ["human", "User"],
  ["ai", "Assistant"],
  ["tool", "Tool result"],
  ["missing", "A message that this trace does not hold"],
]);

const CHANGES = { new: "New", changed: "Changed", dropped: "No longer sent" };

const SHOWN_AT_FIRST = 1200;

/** How many unchanged characters show on each side of a change. */
const AROUND_CHANGE = 200;

/** What a message is called. */
export const roleOf = ({ type }: JsonObject): string => ROLES.get(String(type)) ?? String(type);

/** How an item differs from the call before, if it does. */
export const ChangeTag = ({ change }: Pick<Compared, "change">): ReactNode =>
  change && <span className="tag change">{CHANGES[change]}</span>;

const withPlaceholders = (text: string): ReactNode[] =>
  text
    .split(PLACEHOLDER)
    .map((part, place) => (place % 2 === 0 ? part : part === "⟦⟧" ? "⟦" : createElement("mark", null, part)));

/** Text exactly as it was sent, with the placeholders of context values highlighted. */
function SentText({ text }: { text: string }): ReactNode {
  const [whole, setWhole] = useState(false);
  const cut = !whole && text.length > SHOWN_AT_FIRST;
  const more = cut && (
    <button type="button" className="more" onClick={() => setWhole(true)}>
      Show all {formatCount(text.length)} characters
    </button>
  );
  const parts = withPlaceholders(cut ? `${text.slice(0, SHOWN_AT_FIRST)}… ` : text);
  return createElement("p", { className: "prose" }, ...parts, more);
}

function stretchParts(stretch: DiffSegment): ReactNode[] {
  if ("was" in stretch) {
    const { was, now } = stretch;
    return [was && createElement("del", null, was), now && createElement("ins", null, now)];
  }
  const { same } = stretch;
  if (same.length <= 3 * AROUND_CHANGE) return withPlaceholders(same);
  const between = ` … ${formatCount(same.length - 2 * AROUND_CHANGE)} unchanged characters … `;
  return [
    ...withPlaceholders(same.slice(0, AROUND_CHANGE)),
    createElement("small", null, between),
    ...withPlaceholders(same.slice(-AROUND_CHANGE)),
  ];
}

function TextChange({ was, now }: { was: string; now: string }): ReactNode {
  const stretches = useMemo(() => wordChanges(was, now), [was, now]);
  return createElement("p", { className: "prose" }, ...stretches.flatMap(stretchParts));
}

function Block({ block }: { block: Json | undefined }): ReactNode {
  const text = isRecord(block) && block.type === "text" ? block.text : block;
  if (typeof text === "string") return text !== "" && <SentText text={text} />;
  const [part] = partsOf(block);
  if (part?.kind === "image") return <Picture {...part} />;
  if (!isSpecial(text) || text.$pawl !== "omitted") return <JsonTree value={block} open={1} />;
  return (
    <>
      <SentText text={typeof text.value === "string" ? text.value : ""} />
      <p className="hint">Not kept: {text.text}</p>
    </>
  );
}

/** The tools that a reply asks for, with their arguments. */
export function ToolCalls({ message: { tool_calls, invalid_tool_calls } }: { message: JsonObject }): ReactNode {
  const calls = [tool_calls, invalid_tool_calls].flat().filter(isRecord) as JsonObject[];
  return calls.map(({ id, name, args }) => (
    <div key={JSON.stringify([id, name, args])} className="sent-call">
      <code>
        <Icon name="tool" /> {String(name)}
      </code>
      {JSON.stringify(args) !== "{}" && <JsonTree value={args} open={2} />}
    </div>
  ));
}

/** A message's content and tool calls, as plain text and data. */
export function MessageBody({ message }: { message: JsonObject }): ReactNode {
  const blocks = [message.content].flat().map((block) => createElement(Block, { block }));
  return createElement("div", { className: "sent-body" }, ...blocks, <ToolCalls message={message} />);
}

/** One message of a request. A changed one shows a word diff, or on request the text that was sent. */
export function SentMessage({ row: { item, change, was } }: { row: Compared }): ReactNode {
  const [plain, setPlain] = useState(false);
  const reworded = was !== undefined && textOf(was) !== textOf(item);
  return (
    <article className="sent" data-change={change} aria-label={roleOf(item)}>
      <header>
        <strong>{roleOf(item)}</strong>
        {typeof item.name === "string" && <code className="clip">{item.name}</code>}
        <ChangeTag change={change} />
        <span className="spacer" />
        {reworded && (
          <button type="button" className="more" onClick={() => setPlain(!plain)}>
            {plain ? "Show the changes" : "Show as sent"}
          </button>
        )}
      </header>
      {reworded && !plain ? <TextChange was={textOf(was)} now={textOf(item)} /> : <MessageBody message={item} />}
    </article>
  );
}
