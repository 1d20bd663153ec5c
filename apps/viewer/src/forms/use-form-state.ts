import { createContext, use, useSyncExternalStore } from "react";

const kept = new Map<string, unknown>();
const readers = new Set<() => void>();

function subscribe(reader: () => void): () => void {
  readers.add(reader);
  return () => readers.delete(reader);
}

/** Keeps apart the forms of threads that are on one page. A copy of a thread has the interrupt ids of its original. */
export const FormStateScope = createContext("");

/** Changes some parts of what is kept. A function gets the latest value. */
export type SetFormState<Value> = (changes: Partial<Value> | ((latest: Value) => Partial<Value>)) => void;

/**
 * State that lasts as long as the page. A form goes away while a run tries its values, or while the reader looks at
 * another step, and must come back as it was left.
 */
export function useFormState<Value extends object>(name: string, blank: Value): [Value, SetFormState<Value>] {
  const key = `${use(FormStateScope)} ${name}`;
  const value = useSyncExternalStore(subscribe, () => kept.get(key) as Value | undefined);
  const keep: SetFormState<Value> = (changes) => {
    const latest = (kept.get(key) as Value | undefined) ?? blank;
    kept.set(key, { ...latest, ...(typeof changes === "function" ? changes(latest) : changes) });
    for (const reader of readers) reader();
  };
  return [value ?? blank, keep];
}
