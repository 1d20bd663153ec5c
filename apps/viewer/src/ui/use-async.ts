import { useCallback, useEffect, useRef, useState } from "react";
import { spendGesture } from "./gesture.ts";

/** Something that is being fetched. It has neither a value nor an error while it first loads. */
export interface Loaded<Value> {
  value?: Value;
  error?: unknown;
  reload: () => void;
}

/** Calls `load` whenever it changes. The last value stays until the next arrives, and late replies are dropped. */
export function useLoaded<Value>(load: () => Promise<Value>): Loaded<Value> {
  const [result, setResult] = useState<{ value?: Value; error?: unknown }>({});
  const [attempt, setAttempt] = useState({ current: true });
  useEffect(() => {
    const request = { ...attempt };
    load().then(
      (value) => request.current && setResult({ value }),
      (error: unknown) => request.current && setResult(({ value }) => ({ value, error })),
    );
    return () => {
      request.current = false;
    };
  }, [load, attempt]);
  return { ...result, reload: useCallback(() => setAttempt({ current: true }), []) };
}

/** Work that a person starts: whether it is under way, and how it last failed. */
export interface Action {
  busy: boolean;
  error: unknown;
  run: (work: () => unknown) => Promise<void>;
}

/** Tracks work that a person starts. It runs once for a gesture, and not while it is already under way. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false, error: undefined });
  const underWay = useRef(false);
  async function run(work: () => unknown): Promise<void> {
    if (underWay.current) return;
    underWay.current = true;
    spendGesture();
    setState({ busy: true, error: undefined });
    try {
      await work();
      setState({ busy: false, error: undefined });
    } catch (error) {
      setState({ busy: false, error });
    } finally {
      underWay.current = false;
    }
  }
  return { ...state, run };
}
