import { type ReactNode, useState } from "react";
import { Form } from "../forms/form.tsx";
import { SchemaFields } from "../forms/schema-fields.tsx";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { useAction } from "../ui/use-async.ts";
import type { Driver } from "./driver.ts";
import { CONFIG, type Options, readOptions } from "./options.ts";

/** The button and dialog for a run's context, step limit and breakpoints. */
export function RunOptions({ driver }: { driver: Driver }): ReactNode {
  const { schemas, options } = driver;
  const [open, setOpen] = useState(false);
  const action = useAction();
  const change = (changes: Partial<Options>): void => driver.setOptions({ ...options, ...changes });
  function close(): void {
    readOptions(driver);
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
