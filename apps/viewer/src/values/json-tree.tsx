import { isSpecial, type Json } from "@pawl/trace/format";
import { type ReactNode, useState } from "react";
import { Picture } from "../content/picture.tsx";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { LongText, Paged } from "../ui/paged.tsx";
import { preview } from "./json.ts";
import { specialsIn } from "./specials.ts";

interface EntryProps {
  name?: string;
  value: unknown;
  /** How many levels start open. */
  open: number;
}

const hasEntries = (value: unknown): value is object =>
  typeof value === "object" && value !== null && (Array.isArray(value) ? value : Object.keys(value)).length > 0;

/** Whether a value is text with no early place to wrap, such as JSON or a URL. */
const isDense = (value: unknown): boolean => typeof value === "string" && /^\S{40}/.test(value);

const BRIEF = 56;

/** Whether the whole of an object or list fits in a line, so that there is nothing to open. */
function isBrief(value: Json): boolean {
  const line = preview(value);
  return line.length <= BRIEF && !line.includes("…") && specialsIn(value).next().done === true;
}

function Brief({ value }: { value: unknown }): ReactNode {
  if (!hasEntries(value)) {
    return (
      <span className="json-value" data-type={typeof value}>
        {preview(value)}
      </span>
    );
  }
  const list = Array.isArray(value);
  const parts = Object.entries(value).map(([name, part], index) => (
    <span key={name}>
      {index > 0 && ", "}
      {!list && `${name}: `}
      <Brief value={part} />
    </span>
  ));
  return (
    <span className="json-brief">
      {list ? "[" : "{ "}
      {parts}
      {list ? "]" : " }"}
    </span>
  );
}

function Entries({ value, open }: { value: object; open: number }): ReactNode {
  const names = Object.keys(value);
  // Opening every row of a long list would bury the list.
  const inner = Array.isArray(value) && names.length > 3 ? 0 : open - 1;
  return (
    <Paged items={names}>
      {(name) => <Entry key={name} name={name} value={(value as Record<string, unknown>)[name]} open={inner} />}
    </Paged>
  );
}

function Entry({ name, value: given, open }: EntryProps): ReactNode {
  const json = given as Json;
  const special = isSpecial(json) ? json : undefined;
  const value = special ? special.value : given;
  const [expanded, setExpanded] = useState(open > 0);
  const label = name !== undefined && <span className="json-key">{name}</span>;
  if (special?.$pawl === "image") {
    return (
      <div className="json-row">
        {label}
        <Picture source={{ held: special }} label="" />
      </div>
    );
  }
  if (!hasEntries(value)) {
    return (
      <div className="json-row">
        {label}
        <span className="json-value" data-type={special ? "special" : typeof value} data-dense={isDense(value)}>
          {special?.text}
          {special && value !== undefined && " "}
          {typeof value === "string" ? (
            <LongText text={`"${value}"`} limit={600} />
          ) : (
            (!special || value !== undefined) && preview(value)
          )}
        </span>
      </div>
    );
  }
  if (isBrief(json)) {
    return (
      <div className="json-row">
        {label}
        <Brief value={value} />
      </div>
    );
  }
  const size = Array.isArray(value) ? plural(value.length, "item") : plural(Object.keys(value).length, "key");
  return (
    <div>
      <button type="button" className="json-row" aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
        <Icon name={expanded ? "down" : "right"} />
        {label}
        <span className="json-preview">{special?.text ?? (expanded ? size : preview(value))}</span>
      </button>
      {expanded && (
        <div className="json-children">
          <Entries value={value} open={open} />
        </div>
      )}
    </div>
  );
}

/** Any value as a tree that opens level by level, so that a large one costs only what is shown. */
export function JsonTree({ value, open = 2 }: { value: unknown; open?: number }): ReactNode {
  return (
    <div className="json">
      {hasEntries(value) && !isSpecial(value as Json) ? (
        <Entries value={value} open={open} />
      ) : (
        <Entry value={value} open={open} />
      )}
    </div>
  );
}

/** Text as prose, and anything else as a tree. */
export function Value({ value }: { value: unknown }): ReactNode {
  if (typeof value !== "string") return <JsonTree value={value} />;
  return (
    <p className="prose">
      <LongText text={value} limit={1200} />
    </p>
  );
}
