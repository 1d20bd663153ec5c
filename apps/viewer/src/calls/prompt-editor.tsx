import { type ReactNode, useRef, useState } from "react";
import { Form } from "../forms/form.tsx";
import type { ModelCall } from "../model/model-calls.ts";
import { RefusedError } from "../server/client.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { useAction } from "../ui/use-async.ts";
import type { CallServer, Tried } from "./host.tsx";
import { Reply, SavedReply } from "./reply.tsx";
import { isShortened, type Request, textOf } from "./request.ts";
import { CollapsedList, Gaps } from "./request-view.tsx";
import { MessageBody, roleOf, ToolCalls } from "./sent-message.tsx";
import { type Draft, editsOf, SETTINGS, trialOf } from "./trial.ts";

interface DraftProps {
  draft: Draft;
  place: number;
  onType: (text: string) => void;
  onRemove: () => void;
}

function DraftMessage({ draft: { from, message, text }, place, onType, onRemove }: DraftProps): ReactNode {
  const name = message.type === "system" ? roleOf(message) : `Message ${place + 1}, ${roleOf(message)}`;
  const change = from === undefined ? "new" : text === textOf(message) ? undefined : "changed";
  const hasMore = Array.isArray(message.content) && JSON.stringify(message.content).match(/"type":"(?!text")/) !== null;
  return (
    <article className="sent" data-change={change}>
      <header>
        <strong>{roleOf(message)}</strong>
        {typeof message.name === "string" && <code className="clip">{message.name}</code>}
        <span className="spacer" />
        <IconButton icon="trash" label={`Leave out: ${name}`} onClick={onRemove} />
      </header>
      {message.type === "missing" || isShortened(message.content) ? (
        <p className="hint">The page does not have all of this message, so it is sent as it was saved.</p>
      ) : (
        <textarea aria-label={name} value={text} onChange={(event) => onType(event.target.value)} />
      )}
      {hasMore && <small>Its parts that are not text are sent as they were.</small>}
      <ToolCalls message={message} />
    </article>
  );
}

const reveal = (element: HTMLElement | null): void => element?.scrollIntoView({ block: "nearest" });

interface EditorProps {
  call: ModelCall;
  request: Request;
  tryCall: NonNullable<CallServer["tryCall"]>;
  onBack: () => void;
}

/** Edits a request, sends it to the graph's own model, and shows the reply beside the original. */
export function PromptEditor({ call, request, tryCall, onBack }: EditorProps): ReactNode {
  const [edits, setEdits] = useState(() => editsOf(request));
  const [tried, setTried] = useState<Tried>();
  /** Undefined until the server says that the node's own code must run. */
  const [runCode, setRunCode] = useState<boolean>();
  const nextKey = useRef(request.messages.length);
  const action = useAction();
  const { drafts, settings } = edits;
  const setDrafts = (next: Draft[]): void => setEdits({ settings, drafts: next });
  const blank = (type: string): Draft => ({ key: nextKey.current++, message: { type, content: "" }, text: "" });

  async function submit(): Promise<void> {
    const trial = trialOf(call, request, edits, runCode === true);
    setTried(undefined);
    try {
      setTried(await tryCall(call.span.runId, trial));
    } catch (error) {
      if (error instanceof RefusedError && error.code === "CALL_NEEDS_CODE") setRunCode(false);
      throw error;
    }
  }

  const buttons = (
    <>
      {runCode !== undefined && (
        <label className="check">
          <input type="checkbox" checked={runCode} onChange={(event) => setRunCode(event.target.checked)} />
          Run that code again. What it does outside a task() may happen twice.
        </label>
      )}
      <Button onClick={onBack}>Back</Button>
      <Button type="submit" tone="primary" icon="play">
        Try it
      </Button>
    </>
  );
  return (
    <Form action={action} onSubmit={submit} buttons={buttons}>
      <div className="call">
        <section className="request" aria-label="Edited request">
          <Gaps gaps={request.gaps} />
          <CollapsedList items={drafts}>
            {(draft, place) => (
              <DraftMessage
                key={draft.key}
                {...{ draft, place }}
                onType={(text) => setDrafts(drafts.with(place, { ...draft, text }))}
                onRemove={() => setDrafts(drafts.toSpliced(place, 1))}
              />
            )}
          </CollapsedList>
          <div className="call-actions">
            {drafts[0]?.message.type !== "system" && (
              <Button icon="plus" onClick={() => setDrafts([blank("system"), ...drafts])}>
                System prompt
              </Button>
            )}
            <Button icon="plus" onClick={() => setDrafts([...drafts, blank("human")])}>
              User message
            </Button>
            <Button icon="plus" onClick={() => setDrafts([...drafts, blank("ai")])}>
              Assistant message
            </Button>
          </div>
          <div className="call-settings">
            {SETTINGS.map(([name, label]) => (
              <label key={name} className="field">
                <span className="field-head">{label}</span>
                <input
                  inputMode="decimal"
                  placeholder="Default"
                  value={settings[name]}
                  onChange={(event) => setEdits({ drafts, settings: { ...settings, [name]: event.target.value } })}
                />
              </label>
            ))}
          </div>
        </section>
        <div className="replies">
          <SavedReply call={call} title="Original reply" />
          <div aria-live="polite" ref={tried && reveal}>
            {tried ? (
              <Reply title="New reply" spent={tried.usage.total}>
                <MessageBody message={tried.reply} />
                <Gaps
                  gaps={tried.changed.map((part) => `Today's code gave this call other ${part} than it had then.`)}
                />
              </Reply>
            ) : (
              <p className="hint">
                {action.busy
                  ? "The model is replying…"
                  : `This request goes to the model ${call.span.name}. No tool that it asks for is run, and the thread does not change.`}
              </p>
            )}
          </div>
        </div>
      </div>
    </Form>
  );
}
