import type { ReactNode } from "react";
import { Problem } from "../ui/notice.tsx";
import type { Action } from "../ui/use-async.ts";

interface FormProps {
  action: Action;
  onSubmit: () => unknown;
  /** The row of buttons at the end. */
  buttons: ReactNode;
  children?: ReactNode;
}

/** A form that shows why its action failed, is locked while that runs, and submits on Ctrl+Enter. */
export function Form({ action, onSubmit, buttons, children }: FormProps): ReactNode {
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        void action.run(onSubmit);
      }}
      onKeyDown={(event) => {
        if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
        // Otherwise a button that has the focus would be pressed too.
        event.preventDefault();
        event.currentTarget.requestSubmit();
      }}
    >
      {children}
      <Problem error={action.error} />
      <fieldset className="buttons" disabled={action.busy}>
        {buttons}
      </fieldset>
    </form>
  );
}
