import { type ReactNode, useState } from "react";
import { RequestLink } from "../calls/open-call.tsx";
import { MessageContent } from "../content/message-content.tsx";
import { partsOf } from "../content/parts.ts";
import { StepIntoTool } from "../inner/step-into.tsx";
import { Edited } from "../interrupts/edited.tsx";
import { conversationAt, type MessageEntry, speakerOf, type ToolCallEntry } from "../model/conversation.ts";
import type { Position } from "../thread/position.ts";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { Empty } from "../ui/notice.tsx";
import { StatusIcon } from "../ui/status.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import { isRecord } from "../values/json.ts";
import { JsonTree, Value } from "../values/json-tree.tsx";
import { WaitLabel } from "../waits/time-left.tsx";

/** A result or an answer that is a JSON object or list reads better as a tree. */
function structured(text: string, content: unknown): unknown {
  if (!/^[[{]/.test(text) || partsOf(content).length > 1) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function RawToggle({ raw, onChange }: { raw: boolean; onChange: (raw: boolean) => void }): ReactNode {
  return (
    <button
      type="button"
      className="raw-toggle"
      title="Show the text as it was written"
      aria-pressed={raw}
      onClick={() => onChange(!raw)}
    >
      Raw
    </button>
  );
}

function Message({ said }: { said: MessageEntry }): ReactNode {
  const [raw, setRaw] = useState(false);
  const tree = said.role === "ai" && !said.streaming && !raw ? structured(said.text, said.content) : undefined;
  return (
    <article className="message" data-role={said.role} aria-busy={said.streaming}>
      <header>
        {said.role === "ai" && <Icon name="model" />}
        <strong>{said.name ?? speakerOf(said.role)}</strong>
        {said.model !== undefined && <span className="tag">{said.model}</span>}
        {said.tokens !== undefined && <small>{plural(said.tokens, "token")}</small>}
        <RequestLink replyId={said.messageId} />
        {said.text !== "" && <RawToggle raw={raw} onChange={setRaw} />}
      </header>
      {said.reasoning && (
        <details open={said.streaming && said.text === ""}>
          <summary>Reasoning</summary>
          <Value value={said.reasoning} />
        </details>
      )}
      {tree === undefined ? <MessageContent content={said.content} raw={raw} /> : <JsonTree value={tree} open={3} />}
    </article>
  );
}

/** A tool call beside its result. A result is often a file or a log, so it shows as it was written at first. */
function ToolCall({ call }: { call: ToolCallEntry }): ReactNode {
  const { name, args, edit, by, status, wait, result, content, id, messageId } = call;
  const bare = args === undefined || (isRecord(args) && Object.keys(args).length === 0);
  const tree = structured(result ?? "", content);
  const [chosen, setRaw] = useState<boolean>();
  const raw = chosen ?? tree === undefined;
  return (
    <article className="tool-call" data-status={status} aria-label={`Call of ${name}`}>
      <header>
        <Icon name="tool" />
        <code className="clip">{name}</code>
        <small className="clip">{by}</small>
        <RequestLink replyId={messageId} />
        <StepIntoTool toolCallId={id} name={name} />
        <StatusIcon status={status} />
      </header>
      {(!bare || edit) && (
        <div>
          <h3>Arguments</h3>
          <Value value={args} />
          <Edited edit={edit} />
        </div>
      )}
      <div>
        <h3>Result {result && <RawToggle raw={raw} onChange={setRaw} />}</h3>
        {result === undefined ? (
          <p className="hint">
            {wait ? (
              <WaitLabel wait={wait} />
            ) : status === "running" ? (
              "Running…"
            ) : status === "waiting" ? (
              "Waiting for an answer"
            ) : (
              "None yet"
            )}
          </p>
        ) : tree !== undefined && !raw ? (
          <JsonTree value={tree} open={Array.isArray(tree) ? 1 : 2} />
        ) : (
          <MessageContent content={content ?? result} raw={raw} limit={1200} />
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
