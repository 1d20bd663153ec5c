import { createAsyncContext, skipRetryWaits } from "@pawl/base";
import { ambient } from "@pawl/graph";

/** What replayed code gets in place of the clock and the network. */
export interface Sandbox {
  now(): number;
  /** Throws. */
  refuse(what: string): never;
}

const current = createAsyncContext<Sandbox | undefined>();
let open = 0;
let restore: (() => void) | undefined;

function install(): () => void {
  const { Date: RealDate, fetch: realFetch } = globalThis;
  const now = (): number => current.getStore()?.now() ?? RealDate.now();
  const date = new Proxy(RealDate, {
    construct: (target, args, made) =>
      Reflect.construct(target, args.length === 0 ? [now()] : args, made === date ? target : made),
    apply: (target) => new target(now()).toString(),
    get: (target, key) => (key === "now" ? now : Reflect.get(target, key)),
  }) as DateConstructor;
  const guarded: typeof fetch = async (...args) => current.getStore()?.refuse("fetch()") ?? realFetch(...args);
  Object.assign(globalThis, { Date: date, fetch: guarded });
  skipRetryWaits(() => current.getStore() !== undefined);
  return () => {
    if (globalThis.Date === date) globalThis.Date = RealDate;
    if (globalThis.fetch === guarded) globalThis.fetch = realFetch;
    skipRetryWaits(undefined);
  };
}

/** Replaces `Date` and `fetch` while `work` goes on. Only code that is inside a sandbox can tell. */
export async function withSandboxes<Result>(work: () => Promise<Result>): Promise<Result> {
  if (open++ === 0) restore = install();
  try {
    return await outside(work);
  } finally {
    if (--open === 0) restore?.();
  }
}

export const inside = <Result>(sandbox: Sandbox, work: () => Result): Result => current.run(sandbox, work);

/** Runs `work` in the real world, and as no part of any run. */
export const outside = <Result>(work: () => Result): Result =>
  current.run(undefined, () => ambient.run(undefined as never, work));
