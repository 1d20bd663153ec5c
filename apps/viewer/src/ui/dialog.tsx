import type { ReactNode } from "react";
import { IconButton } from "./button.tsx";

function open(dialog: HTMLDialogElement): () => void {
  const before = document.activeElement as HTMLElement | null;
  dialog.showModal();
  dialog.querySelector<HTMLElement>("input, textarea")?.focus();
  // A browser gives the focus back when a dialog is closed, but not when it is removed.
  return () => queueMicrotask(() => before?.focus());
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog(props: { title: string; onClose: () => void; children: ReactNode }): ReactNode {
  return (
    <dialog ref={open} className="dialog" aria-label={props.title} onClose={props.onClose}>
      <header>
        <h2>{props.title}</h2>
        <IconButton icon="close" label="Close" onClick={props.onClose} />
      </header>
      {props.children}
    </dialog>
  );
}
