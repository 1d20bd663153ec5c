import { type ReactNode, useMemo, useState } from "react";
import { callBefore, type ModelCall } from "../model/model-calls.ts";
import type { Thread } from "../model/thread.ts";
import { CopyButton } from "../ui/button.tsx";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { prettyJson } from "../values/json.ts";
import { JsonTree } from "../values/json-tree.tsx";
import { type Compared, changesOf } from "./changes.ts";
import { type Request, requestOf } from "./request.ts";
import { ChangeTag, SentMessage } from "./sent-message.tsx";

/** How many messages show at first at each end of a long request. */
const [FIRST, LAST] = [3, 12];

/** Both ends of a long list of messages, and a button that shows more of those between. */
export function CollapsedList<Item>(props: {
  items: Item[];
  children: (item: Item, place: number) => ReactNode;
}): ReactNode {
  const { items, children: draw } = props;
  const [last, setLast] = useState(LAST);
  const from = items.length - last;
  if (from <= FIRST + 1) return items.map(draw);
  return [
    ...items.slice(0, FIRST).map(draw),
    <button type="button" key="between" className="more between" onClick={() => setLast(last * 5)}>
      {plural(from - FIRST, "more message")}
    </button>,
    ...items.slice(from).map((item, at) => draw(item, from + at)),
  ];
}

/** The ways in which a request is not whole. */
export const Gaps = ({ gaps }: Pick<Request, "gaps">): ReactNode =>
  gaps.map((gap) => (
    <p key={gap} className="gap" role="note">
      <Icon name="alert" />
      {gap}
    </p>
  ));

function Tool({ row: { item, change, was } }: { row: Compared }): ReactNode {
  const { name, description, ...rest } = item;
  const [open, setOpen] = useState(false);
  return (
    <details className="sent" data-change={change} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name={open ? "down" : "right"} />
        <code>{String(name)}</code>
        <ChangeTag change={change} />
        {!open && typeof description === "string" && <small className="clip">{description}</small>}
      </summary>
      {open && (
        <div className="sent-body">
          {typeof description === "string" && <p className="prose">{description}</p>}
          <JsonTree value={rest} open={4} />
          {was && <JsonTree value={{ "In the call before": was }} open={1} />}
        </div>
      )}
    </details>
  );
}

/** Every message, tool and setting of a request, with what changed since the same node's call before. */
export function RequestView({
  thread,
  call,
  request,
}: {
  thread: Thread;
  call: ModelCall;
  request: Request;
}): ReactNode {
  const { since, messages, tools, summary } = useMemo(() => {
    const earlier = callBefore(thread, call);
    const before = earlier && requestOf(thread, earlier);
    const comparable = request.kept && before?.kept === true;
    const since = earlier === undefined ? "The first call of this node" : comparable ? "Since the call before:" : "";
    return { since, ...changesOf(request, comparable ? before : undefined) };
  }, [thread, call, request]);
  const { kept: _, gaps, ...sent } = request;
  return (
    <section className="request" aria-label="Request">
      <header>
        <h3>Request{request.tools && ` · ${plural(request.messages.length, "message")}`}</h3>
        <CopyButton
          label="Copy the request as JSON"
          text={() => prettyJson(gaps.length > 0 ? { gaps, ...sent } : sent)}
        />
      </header>
      <Gaps gaps={gaps} />
      {since && (
        <p className="since">
          {since}
          {summary.map((change) => (
            <span key={change} className="tag">
              {change}
            </span>
          ))}
          {since.endsWith(":") && summary.length === 0 && <span className="tag">No change</span>}
        </p>
      )}
      <CollapsedList items={messages}>{(row, place) => <SentMessage key={place} row={row} />}</CollapsedList>
      {request.tools && (
        <h3>{request.tools.length === 0 ? "No tools" : plural(request.tools.length, "tool")} offered</h3>
      )}
      {tools.map((row) => (
        <Tool key={String(row.item.name)} row={row} />
      ))}
      {request.settings && (
        <>
          <h3>Settings</h3>
          <JsonTree value={request.settings} open={2} />
          {!call.request?.direct && (
            <small>
              A provider's defaults, and what a LangChain client was given when it was made, are not listed.
            </small>
          )}
        </>
      )}
    </section>
  );
}
