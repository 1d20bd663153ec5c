import { type ReactNode, useState } from "react";
import { type Draft, readDraft, type Schema } from "../forms/fields.ts";
import { Form } from "../forms/form.tsx";
import { SchemaFields } from "../forms/schema-fields.tsx";
import type { RunRequest } from "../server/resources.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { useAction } from "../ui/use-async.ts";
import type { GraphSchemas } from "./driver.ts";

/** What applies to every run that the page starts. */
export interface Options {
  context: Draft;
  config: Draft;
  stepwise: boolean;
}

const CONFIG: Schema = {
  properties: {
    recursion_limit: { type: "integer", default: 25, description: "The most steps that one run may take." },
  },
};

/** A new thread's first run replaces the view that started it, so the options are kept outside. */
let saved: Options = { context: new Map(), config: new Map(), stepwise: false };

/** The options that were last set in this page. */
export const savedOptions = (): Options => saved;

/** The part of a request that the options decide. Throws if one is wrong or missing. */
export function readOptions({ context_schema }: GraphSchemas, { context, config, stepwise }: Options): RunRequest {
  try {
    return {
      config: readDraft(CONFIG, config) as RunRequest["config"],
      ...(context_schema?.properties && { context: readDraft(context_schema, context) }),
      ...(stepwise && { interrupt_before: "*" }),
    };
  } catch (cause) {
    throw new Error(`Under Options, ${(cause as Error).message}`, { cause });
  }
}

/** The button and dialog for a run's context, step limit and breakpoints. */
export function RunOptions(props: {
  schemas: GraphSchemas;
  options: Options;
  onChange: (options: Options) => void;
}): ReactNode {
  const { schemas, options } = props;
  const [open, setOpen] = useState(false);
  const action = useAction();
  function change(changes: Partial<Options>): void {
    saved = { ...options, ...changes };
    props.onChange(saved);
  }
  function close(): void {
    readOptions(schemas, options);
    setOpen(false);
  }
  const done = (
    <Button type="submit" tone="primary">
      Done
    </Button>
  );
  return (
    <>
      <Button tone="quiet" onClick={() => setOpen(true)}>
        {options.stepwise ? "Options · stepping" : "Options"}
      </Button>
      {open && (
        <Dialog title="Run options" onClose={() => setOpen(false)}>
          <Form action={action} onSubmit={close} buttons={done}>
            {schemas.context_schema?.properties && (
              <SchemaFields
                schema={schemas.context_schema}
                draft={options.context}
                onChange={(context) => change({ context })}
              />
            )}
            <SchemaFields schema={CONFIG} draft={options.config} onChange={(config) => change({ config })} />
            <label className="check">
              <input
                type="checkbox"
                checked={options.stepwise}
                onChange={(e) => change({ stepwise: e.target.checked })}
              />
              Pause before every step
            </label>
          </Form>
        </Dialog>
      )}
    </>
  );
}
