import { errorText, isPromise, type Loose, waitAtMost, warn } from "@pawl/base";
import { withoutAmbientConfig } from "../config/ambient-config.ts";

/** A LangChain callback handler, or a plain object with some of its methods. */
export type Handler = Loose;

/** How long a run that has ended waits for handlers that work in the background. */
const BACKGROUND_WAIT_MS = 5000;

/** LangChain also awaits a handler with `raiseError`, since it could not stop the run otherwise. */
const isAwaited = (handler: Handler): boolean => Boolean(handler.awaitHandlers || handler.raiseError);

/** Calls the handlers of one tree of runs. Each handler gets its calls one at a time, in order. */
export class Delivery {
  readonly #busy = new Map<Handler, Promise<unknown>>();

  /** Holds back a handler's calls until `ready`. */
  holdUntil(handler: Handler, ready: Promise<unknown>): void {
    const busy: Promise<unknown> = Promise.allSettled([this.#busy.get(handler), ready]).then(() => {
      if (this.#busy.get(handler) === busy) this.#busy.delete(handler);
    });
    this.#busy.set(handler, busy);
  }

  /** Gives what the caller must wait for, if anything. That rejects only for a handler with `raiseError`. */
  send(handler: Handler, method: string, args: unknown[]): Promise<unknown> | undefined {
    if (typeof handler[method] !== "function") return undefined;
    const failed = (error: unknown): Promise<never> | undefined => {
      if (handler.raiseError) return Promise.reject(error);
      warn(`The callback handler ${handler.name ?? "without a name"} threw in ${method}: ${errorText(error)}`);
      return undefined;
    };
    const call = (): Promise<unknown> | undefined => {
      try {
        const result: unknown = withoutAmbientConfig(() => handler[method](...args));
        return isPromise(result) ? Promise.resolve(result).catch(failed) : undefined;
      } catch (error) {
        return failed(error);
      }
    };
    const before = this.#busy.get(handler);
    const work = before === undefined ? call() : before.then(call);
    if (work !== undefined) this.holdUntil(handler, work);
    return isAwaited(handler) ? work : undefined;
  }

  /** Resolves when the calls so far have been made. LangChain's `awaitAllCallbacks` does not know of them. */
  drain(): Promise<unknown> | undefined {
    return this.#busy.size === 0 ? undefined : waitAtMost(BACKGROUND_WAIT_MS, Promise.all(this.#busy.values()));
  }
}
