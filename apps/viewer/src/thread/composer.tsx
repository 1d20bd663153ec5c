import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { type Draft, NULL_TEXT, readDraft } from "../forms/fields.ts";
import { Form } from "../forms/form.tsx";
import { unknownKeys } from "../forms/schema.ts";
import { SchemaFields, VERBATIM } from "../forms/schema-fields.tsx";
import { type SetFormState, useFormState } from "../forms/use-form-state.ts";
import type { RunRequest } from "../server/resources.ts";
import { isUnconfirmed } from "../server/send-run.ts";
import { Button, IconButton, Segments } from "../ui/button.tsx";
import { useAction } from "../ui/use-async.ts";
import { useKeys } from "../ui/use-keys.ts";
import { parseJson } from "../values/json.ts";
import type { Driver } from "./driver.ts";

type Mode = "Chat" | "Form" | "JSON";

/** What a person has typed for a thread. */
interface Typed {
  chosen?: Mode;
  message: string;
  json: string;
  draft: Draft;
  /** What was sent last, which comes back if the graph refuses it. */
  sent?: { input: string; mode: Mode; message: string; afterRefusal: string | undefined };
}

const NOTHING: Typed = { message: "", json: "", draft: new Map() };

/** Puts what was sent back in its form, ahead of anything typed since. */
const takeBack = ({ sent, message }: Typed): Partial<Typed> =>
  sent ? { sent: undefined, chosen: sent.mode, message: [sent.message, message].filter(Boolean).join("\n") } : {};

const useComposerInput = (threadId: string): [Typed, SetFormState<Typed>] => useFormState(`input ${threadId}`, NOTHING);

/** Whether a graph's input has messages. */
export const takesMessages = (driver: Driver | undefined): boolean =>
  driver?.schemas.input_schema?.properties?.messages !== undefined;

function focusEnd(box: HTMLTextAreaElement | null | undefined): void {
  box?.focus();
  box?.setSelectionRange(box.value.length, box.value.length);
}

/** Stands in for the chat box while a thread that was just made loads, so that no letter is lost. */
export function TypeAhead({ threadId }: { threadId: string }): ReactNode {
  const [{ chosen, message }, keep] = useComposerInput(threadId);
  if (chosen !== "Chat") return null;
  return (
    <textarea
      ref={focusEnd}
      className="type-ahead"
      aria-label="Typing ahead"
      value={message}
      onChange={(event) => keep({ message: event.target.value })}
    />
  );
}

interface ComposerProps {
  driver: Driver;
  run: (request: RunRequest) => Promise<void>;
  /** Given while the agent works or sleeps. A message is then added to its run. */
  steer: ((message: string) => Promise<void>) | undefined;
  /** The earlier step from which input would fork. */
  forksAt: number | undefined;
  /** Whether a form should start out of the way. */
  folded: boolean;
  /** Whether interrupts are open, which new input would drop. */
  waiting: boolean;
  children: ReactNode;
}

/** Starts a run from a chat box, a form made from the input schema, or JSON. */
export function Composer({ driver, run, steer, forksAt, folded, waiting, children }: ComposerProps): ReactNode {
  const schema = driver.schemas.input_schema ?? {};
  const chats = takesMessages(driver);
  const modes: Mode[] = [...(chats ? ["Chat" as const] : []), ...(schema.properties ? ["Form" as const] : []), "JSON"];
  const [{ chosen, message, json, draft }, keep] = useComposerInput(driver.threadId);
  const action = useAction();
  // A graph factory may accept keys that the schema lacks, so submitting the same JSON again sends it.
  const [doubted, setDoubted] = useState<string>();
  const insists = chosen === "JSON" && doubted === json;
  const frame = useRef<HTMLDivElement>(null);
  const box = useRef<HTMLTextAreaElement>(null);
  const mode = chosen ?? (waiting || (folded && !chats) ? undefined : modes[0]);
  const said = { messages: [{ type: "human", content: message }] };
  // A message whose reply was lost may have started the run that is under way, and must not steer it as well.
  const steering = mode === "Chat" && !isUnconfirmed(driver.threadId, { input: said }) ? steer : undefined;
  const canSend = driver.cancel === undefined || (mode === "Chat" && steer !== undefined);
  const { fresh, refused } = driver;

  function enter(next: Mode | undefined): void {
    flushSync(() => keep({ chosen: next }));
    frame.current?.querySelector<HTMLElement>("textarea, input, select")?.focus();
  }
  useKeys({ "/": () => enter(mode ?? modes[0]) });
  // A thread's first message replaces the page. Without the focus, the next one would be typed into the shortcuts.
  useLayoutEffect(() => {
    if (fresh && chats) focusEnd(box.current);
  }, [fresh, chats]);
  useEffect(() => {
    if (refused === undefined) return;
    const isFor = ({ sent }: Typed): boolean =>
      sent?.input === JSON.stringify(refused.kwargs.input) && sent?.afterRefusal !== refused.run_id;
    keep((now) => (isFor(now) ? takeBack(now) : {}));
  }, [refused]);

  function readInput(): unknown {
    if (mode === "Chat") return said;
    return mode === "Form" ? readDraft(schema, draft) : parseJson(json.trim() === "" ? "{}" : json, "The input");
  }
  async function submit(): Promise<void> {
    if (!canSend || mode === undefined || (mode === "Chat" && message.trim() === "")) return;
    const input = readInput();
    const unknown = mode === "JSON" && !insists ? unknownKeys(schema, input) : [];
    if (unknown.length > 0) {
      setDoubted(json);
      const names = unknown.map((key) => JSON.stringify(key)).join(", ");
      throw new Error(
        `The graph's input has no ${unknown.length > 1 ? "keys" : "key"} ${names}, so that would be left out.`,
      );
    }
    const text = mode === "Chat" ? message : "";
    const sent = { input: JSON.stringify(input), mode, message: text, afterRefusal: refused?.run_id };
    // The box is emptied first, so that what is typed while the request is under way begins the next message.
    keep(mode === "Chat" ? { sent, message: "" } : { sent });
    if (mode === "Chat") box.current?.focus();
    try {
      await (steering ? steering(message) : run({ input }));
    } catch (error) {
      keep(takeBack);
      throw error;
    }
    if (mode !== "Chat") keep((now) => (now.sent === sent ? { chosen: undefined } : {}));
  }

  const send =
    mode === "Chat" ? (
      <IconButton type="submit" tone="primary" icon="send" label="Send" disabled={!canSend || message.trim() === ""} />
    ) : (
      <Button type="submit" tone="primary" icon="play" disabled={!canSend}>
        {insists ? "Run anyway" : "Run"}
      </Button>
    );
  const note = steering
    ? "The agent reads it before its next model call"
    : waiting
      ? "New input drops the open interrupts"
      : forksAt !== undefined && `New input forks from step ${forksAt}`;
  const context = [...driver.options.context].filter(
    ([name, text]) => text && text !== NULL_TEXT && driver.schemas.context_schema?.properties?.[name],
  );
  const idle = mode === undefined ? "Start another run" : context.map((field) => field.join(": ")).join(", ");
  const invitation = steering
    ? "Steer the agent…"
    : waiting
      ? "A message drops the open interrupts"
      : "Send a message…";
  // Once it is typed in, the box stays when an interrupt opens.
  const type = (changes: Partial<Typed>): void => keep({ ...changes, chosen: mode });
  return (
    <div className="composer" ref={frame}>
      {mode !== undefined && (
        <Form action={action} onSubmit={submit} buttons={send}>
          {mode === "Form" ? (
            <div className="fields">
              <SchemaFields schema={schema} draft={draft} onChange={(next) => type({ draft: next })} />
            </div>
          ) : (
            <textarea
              ref={box}
              rows={1}
              {...(mode === "JSON" && VERBATIM)}
              className={mode === "JSON" ? "code bare" : "bare"}
              aria-label={mode === "JSON" ? "Input as JSON" : "Message"}
              placeholder={mode === "JSON" ? "{ }" : invitation}
              value={mode === "JSON" ? json : message}
              onFocus={() => type({})}
              onChange={({ target: { value } }) => type(mode === "JSON" ? { json: value } : { message: value })}
              onKeyDown={(event) => {
                const plain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.nativeEvent.isComposing);
                if (mode !== "Chat" || event.key !== "Enter" || !plain) return;
                event.preventDefault();
                event.currentTarget.form?.requestSubmit();
              }}
            />
          )}
        </Form>
      )}
      <div className="composer-bar">
        <Segments
          choices={modes}
          value={mode}
          onChange={(next) => enter(waiting && next === mode ? undefined : next)}
        />
        {children}
        <small className="clip">{note || idle}</small>
      </div>
    </div>
  );
}
