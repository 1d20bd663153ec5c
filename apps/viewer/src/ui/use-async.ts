import { useCallback, useEffect, useState } from "react";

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

/** Tracks work that a person starts. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false, error: undefined });
  async function run(work: () => unknown): Promise<void> {
    setState({ busy: true, error: undefined });
    try {
      await work();
      setState({ busy: false, error: undefined });
    } catch (error) {
      setState({ busy: false, error });
    }
  }
  return { ...state, run };
}
