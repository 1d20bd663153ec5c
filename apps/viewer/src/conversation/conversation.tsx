import type { ReactNode } from "react";
import { type Called, conversationAt, type Said } from "../model/conversation.ts";
import type { Position } from "../thread/position.ts";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { Empty } from "../ui/notice.tsx";
import { LongText } from "../ui/paged.tsx";
import { StatusIcon } from "../ui/status.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import { isRecord } from "../values/json.ts";
import { JsonTree, Value } from "../values/json-tree.tsx";

const SPEAKERS = new Map([
  ["human", "User"],
  ["ai", "Assistant"],
  ["system", "System"],
  ["tool", "Tool"],
]);

/** A result or an answer that is a JSON object or list reads better as a tree. */
function structured(text: string): unknown {
  try {
    return /^[[{]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

function Message({ said }: { said: Said }): ReactNode {
  const content = said.role === "ai" && !said.streaming ? structured(said.text) : said.text;
  return (
    <article className="message" data-role={said.role} aria-busy={said.streaming}>
      <header>
        {said.role === "ai" && <Icon name="model" />}
        <strong>{said.name ?? SPEAKERS.get(said.role) ?? said.role}</strong>
        {said.model !== undefined && <span className="tag">{said.model}</span>}
        {said.tokens !== undefined && <small>{plural(said.tokens, "token")}</small>}
      </header>
      {said.reasoning && (
        <details open={said.streaming && said.text === ""}>
          <summary>Reasoning</summary>
          <Value value={said.reasoning} />
        </details>
      )}
      {typeof content === "string" ? (
        <p className="prose">
          <LongText text={content} limit={20_000} />
        </p>
      ) : (
        <JsonTree value={content} open={3} />
      )}
      {said.attachments.length > 0 && <span className="tag">{said.attachments.join(", ")}</span>}
    </article>
  );
}

function ToolCall({ call: { name, args, by, status, result } }: { call: Called }): ReactNode {
  const bare = args === undefined || (isRecord(args) && Object.keys(args).length === 0);
  const outcome = result === undefined ? undefined : structured(result);
  return (
    <article className="tool-call" data-status={status} aria-label={`Call of ${name}`}>
      <header>
        <Icon name="tool" />
        <code className="clip">{name}</code>
        <small className="clip">{by}</small>
        <StatusIcon status={status} />
      </header>
      {!bare && (
        <div>
          <h3>Arguments</h3>
          <Value value={args} />
        </div>
      )}
      <div>
        <h3>Result</h3>
        {result === undefined ? (
          <p className="hint">
            {status === "running" ? "Running…" : status === "waiting" ? "Waiting for an answer" : "None yet"}
          </p>
        ) : Array.isArray(outcome) ? (
          <JsonTree value={outcome} open={1} />
        ) : (
          <Value value={outcome} />
        )}
      </div>
    </article>
  );
}

/** The messages at a step, with replies as they stream and each tool call beside its result. */
export function Conversation({ position: { step, status, index } }: { position: Position }): ReactNode {
  const entries = conversationAt(step, status === "running");
  if (entries.length === 0) {
    return (
      <Empty icon="chat" title="No messages at this step">
        A conversation shows here when the state has a list of messages, or a model is replying.
      </Empty>
    );
  }
  return (
    <VirtualList label="Messages" items={entries} rowHeight={96} keyOf={({ key }) => key} follow={String(index)}>
      {(entry) => (
        <div className="turn">{entry.kind === "call" ? <ToolCall call={entry} /> : <Message said={entry} />}</div>
      )}
    </VirtualList>
  );
}
