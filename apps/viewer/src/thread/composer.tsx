import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { type Draft, readDraft } from "../forms/fields.ts";
import { Form } from "../forms/form.tsx";
import { SchemaFields } from "../forms/schema-fields.tsx";
import type { RunRequest } from "../server/resources.ts";
import { Button, IconButton, Segments } from "../ui/button.tsx";
import { useAction } from "../ui/use-async.ts";
import { useKeys } from "../ui/use-keys.ts";
import { parseJson } from "../values/json.ts";
import type { Driver } from "./driver.ts";

type Mode = "Chat" | "Form" | "JSON";

/** Whether a graph's input has messages. */
export const takesMessages = (driver: Driver | undefined): boolean =>
  driver?.schemas.input_schema?.properties?.messages !== undefined;

interface ComposerProps {
  driver: Driver;
  /** Missing while a run is under way. */
  run: ((request: RunRequest) => Promise<void>) | undefined;
  /** The earlier step from which input would fork. */
  forksAt: number | undefined;
  /** Whether a form should start out of the way. */
  folded: boolean;
  /** Whether questions are open, which new input would drop. */
  waiting: boolean;
  children: ReactNode;
}

/** Starts a run from a chat box, a form made from the input schema, or JSON. */
export function Composer({ driver, run, forksAt, folded, waiting, children }: ComposerProps): ReactNode {
  const schema = driver.schemas.input_schema ?? {};
  const chats = takesMessages(driver);
  const modes: Mode[] = [...(chats ? ["Chat" as const] : []), ...(schema.properties ? ["Form" as const] : []), "JSON"];
  const [chosen, setChosen] = useState<Mode>();
  const [text, setText] = useState("");
  const [draft, setDraft] = useState<Draft>(new Map());
  const action = useAction();
  const frame = useRef<HTMLDivElement>(null);
  const mode = chosen ?? (waiting || (folded && !chats) ? undefined : modes[0]);
  useKeys({ "/": () => frame.current?.querySelector<HTMLElement>("textarea, input, select, button")?.focus() });
  // A thread's first message replaces the page. Without the focus, the next one would be typed into the shortcuts.
  useLayoutEffect(() => {
    if (driver.fresh && chats) frame.current?.querySelector("textarea")?.focus();
  }, [driver.fresh, chats]);

  async function submit(): Promise<void> {
    if (run === undefined || (mode === "Chat" && text.trim() === "")) return;
    if (mode === "Form") await run({ input: readDraft(schema, draft) });
    else if (mode === "JSON") await run({ input: parseJson(text || "{}", "The input") });
    else await run({ input: { messages: [{ type: "human", content: text }] } });
    if (mode === "Chat") setText("");
    setChosen(undefined);
  }

  const send =
    mode === "Chat" ? (
      <IconButton type="submit" tone="primary" icon="send" label="Send" disabled={!run || text.trim() === ""} />
    ) : (
      <Button type="submit" tone="primary" icon="play" disabled={!run}>
        Run
      </Button>
    );
  const note = waiting
    ? "New input drops the open questions"
    : forksAt !== undefined && `New input forks from step ${forksAt}`;
  const context = [...driver.options.context].filter(
    ([name, text]) => text && driver.schemas.context_schema?.properties?.[name],
  );
  const idle = mode === undefined ? "Start another run" : context.map((field) => field.join(": ")).join(", ");
  return (
    <div className="composer" ref={frame}>
      {mode !== undefined && (
        <Form action={action} onSubmit={submit} buttons={send}>
          {mode === "Form" ? (
            <div className="fields">
              <SchemaFields schema={schema} draft={draft} onChange={setDraft} />
            </div>
          ) : (
            <textarea
              rows={1}
              className={mode === "JSON" ? "code bare" : "bare"}
              aria-label={mode === "JSON" ? "Input as JSON" : "Message"}
              placeholder={mode === "JSON" ? "{ }" : "Send a message…"}
              value={text}
              onChange={(event) => setText(event.target.value)}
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
        <Segments choices={modes} value={mode} onChange={setChosen} />
        {children}
        <small className="clip">{note || idle}</small>
      </div>
    </div>
  );
}
