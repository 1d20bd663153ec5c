import { useCallback, useEffect, useRef } from "react";
import { type Loaded, useLoaded } from "./use-async.ts";

/** As `useLoaded`, and loads again every `ms` while the page is in view, and whenever `version` changes. */
export function usePolled<Value>(load: () => Promise<Value>, ms: number, version?: unknown): Loaded<Value> {
  const pending = useRef(0);
  const counted = useCallback(() => {
    pending.current++;
    return load().finally(() => pending.current--);
  }, [load]);
  const loaded = useLoaded(counted);
  const { reload } = loaded;
  const seen = useRef(version);
  useEffect(() => {
    if (seen.current !== version) reload();
    seen.current = version;
    // A new request discards the previous one's response, so wait for it. Otherwise a slow server's would never arrive.
    const timer = setInterval(() => document.hidden || pending.current > 0 || reload(), ms);
    return () => clearInterval(timer);
  }, [reload, ms, version]);
  return loaded;
}
