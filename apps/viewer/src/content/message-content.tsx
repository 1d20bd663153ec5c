import { createElement, Fragment, type ReactNode } from "react";
import { Markdown } from "./markdown.tsx";
import { type Part, partsOf } from "./parts.ts";
import { Attachment, Picture } from "./picture.tsx";

interface ContentProps {
  /** A message's `content` as the trace has it: a string or blocks. */
  content: unknown;
  /** Shows text as it was written. */
  raw?: boolean;
  /** How many characters of each text show at first. */
  limit?: number;
}

/** A message's text, images and other attachments, in order. Its reasoning and tool calls are left out. */
export function MessageContent({ content, raw, limit }: ContentProps): ReactNode {
  function draw(part: Part): ReactNode {
    if (part.kind === "text") return <Markdown text={part.text} raw={raw} limit={limit} />;
    return part.kind === "image" ? <Picture {...part} /> : <Attachment>{part.label}</Attachment>;
  }
  return <div className="content">{createElement(Fragment, null, ...partsOf(content).map(draw))}</div>;
}
