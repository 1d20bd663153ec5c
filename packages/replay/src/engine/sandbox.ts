import { ChildProcess } from "node:child_process";
import { Agent } from "node:http";
import { Socket } from "node:net";
import { createAsyncContext, skipRetryWaits } from "@pawl/base";
import { ambient } from "@pawl/graph";

/** What replayed code gets in place of the clock and the network. */
export interface Sandbox {
  now(): number;
  /** Throws. */
  refuseRequest(): never;
  /** Throws. */
  refuse(what: string): never;
  /** Called for a side effect that could not be blocked. */
  noteEffect(reason: string): void;
}

/**
 * The global in which Node's `fetch` finds its dispatcher. Replacing `fetch` is not enough, as a client may hold a
 * reference to it.
 */
const DISPATCHER = Symbol.for("undici.globalDispatcher.1");

const current = createAsyncContext<Sandbox | undefined>();
let open = 0;
let restoreClock: (() => void) | undefined;
let restoreNetwork: (() => void) | undefined;
/** A client that was refused may try again after the replay, so the network then stays guarded. */
let hasRefused = false;

/** Replaces a property, and gives what puts it back unless someone has replaced it since. */
function replace(holder: object, key: string, value: unknown): () => void {
  const own: unknown = Reflect.get(holder, key);
  Reflect.set(holder, key, value);
  return () => void (Reflect.get(holder, key) === value && Reflect.set(holder, key, own));
}

function replaceClock(): () => void {
  const RealDate = Date;
  const now = (): number => current.getStore()?.now() ?? RealDate.now();
  const date: DateConstructor = new Proxy(RealDate, {
    construct: (target, args, made) =>
      Reflect.construct(target, args.length === 0 ? [now()] : args, made === date ? target : made),
    apply: (target) => new target(now()).toString(),
    get: (target, key) => (key === "now" ? now : Reflect.get(target, key)),
  });
  // Other code gets the class itself, as it may compare that with a date's `constructor`.
  const get = (): DateConstructor => (current.getStore() === undefined ? RealDate : date);
  const set = (value: unknown): void => void Object.defineProperty(globalThis, "Date", { value, writable: true });
  Object.defineProperty(globalThis, "Date", { get, set });
  skipRetryWaits(() => current.getStore() !== undefined);
  return () => {
    if (Object.getOwnPropertyDescriptor(globalThis, "Date")?.get === get) set(RealDate);
    skipRetryWaits(undefined);
  };
}

const guards = new WeakSet<object>();

function refuseRequest(sandbox: Sandbox): never {
  hasRefused = true;
  return sandbox.refuseRequest();
}

/** A connection may be a pool's, which other code shares, so it is not broken. The console's streams have no address. */
function noteTraffic(sandbox: Sandbox, socket?: unknown): void {
  if (socket !== undefined && (socket as Socket).remoteAddress === undefined) return;
  sandbox.noteEffect("It used a network connection outside a task(), which a replay cannot stop or repeat.");
}

/** Calls `before` ahead of each call that sandboxed code makes to a method. */
function guard(
  holder: object | undefined,
  method: string,
  before: (sandbox: Sandbox, self: unknown) => void = refuseRequest,
): (() => void)[] {
  const own: unknown = holder && Reflect.get(holder, method);
  if (holder === undefined || typeof own !== "function" || guards.has(own)) return [];
  const guarded = new Proxy(own, {
    apply(target, self, args) {
      const sandbox = current.getStore();
      if (sandbox !== undefined) before(sandbox, self);
      return Reflect.apply(target, self, args);
    },
  });
  guards.add(guarded);
  return [replace(holder, method, guarded)];
}

function guardNetwork(): () => void {
  // Node makes its dispatcher when `fetch` or one of its classes is first used.
  void new Headers();
  const restores = [
    ...guard(Reflect.get(globalThis, DISPATCHER), "dispatch"),
    ...guard(globalThis, "fetch"),
    ...guard(Agent.prototype, "addRequest"),
    ...guard(ChildProcess.prototype, "spawn", (sandbox) => sandbox.refuse("another program")),
    ...guard(Socket.prototype, "connect", (sandbox) => noteTraffic(sandbox)),
    ...guard(Socket.prototype, "_write", noteTraffic),
    ...guard(Socket.prototype, "_writev", noteTraffic),
  ];
  return () => {
    for (const restore of restores) restore();
  };
}

/** Replaces `Date` and guards the network and child processes while `work` runs. Only code inside a sandbox is affected. */
export async function withSandboxes<Result>(work: () => Promise<Result>): Promise<Result> {
  if (open++ === 0) [restoreClock, restoreNetwork] = [replaceClock(), guardNetwork()];
  try {
    return await outsideSandbox(work);
  } finally {
    if (--open === 0) restoreClock?.();
    if (open === 0 && !hasRefused) restoreNetwork?.();
  }
}

export const insideSandbox = <Result>(sandbox: Sandbox, work: () => Result): Result => current.run(sandbox, work);

/** Runs `work` outside any sandbox and any run. */
export const outsideSandbox = <Result>(work: () => Result): Result =>
  current.run(undefined, () => ambient.run(undefined as never, work));
