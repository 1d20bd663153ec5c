import type { ReactNode } from "react";
import type { CallEdit } from "../model/edits.ts";
import { Value } from "../values/json-tree.tsx";

/** Says that a reviewer changed a call's arguments, and holds those that the model gave. */
export function Edited({ edit }: { edit: CallEdit | undefined }): ReactNode {
  if (edit === undefined) return null;
  return (
    <details className="edited">
      <summary>Edited by a reviewer. The model asked for…</summary>
      <Value value={edit.asked} />
    </details>
  );
}
