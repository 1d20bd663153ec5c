import { createContext, type ReactNode, use } from "react";
import { Problem } from "../ui/notice.tsx";
import type { Action } from "../ui/use-async.ts";

/** Whether the forms within can be typed in but not sent. Disabling their fields would take the focus away. */
export const FormsLocked = createContext(false);

interface FormProps {
  action: Action;
  onSubmit: () => unknown;
  /** The row of buttons at the end. */
  buttons: ReactNode;
  children?: ReactNode;
}

/** A form that shows why its action failed, is locked while that runs, and submits on Ctrl+Enter. */
export function Form({ action, onSubmit, buttons, children }: FormProps): ReactNode {
  const locked = use(FormsLocked);
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        if (!locked) void action.run(onSubmit);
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
      <fieldset className="buttons" disabled={locked || action.busy}>
        {buttons}
      </fieldset>
    </form>
  );
}
