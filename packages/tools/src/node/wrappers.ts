import { type Awaitable, keepContext } from "@pawl/base";
import { repeatable } from "@pawl/graph";
import { isFatalError } from "./error-handling.ts";

/** The rest of a chain of wrappers. */
export type Handler<Request, Result> = (request: Request) => Promise<Result>;

/** Code around a model call or tool call. It may call `handler` any number of times. */
export type Wrapper<Request, Result> = (request: Request, handler: Handler<Request, Result>) => Awaitable<Result>;

/**
 * Runs one wrapper. It is not a durable unit, so saved work does not depend on which wrappers exist. If a call of its
 * handler fails, the next call counts as a retry, with the same idempotency key and saved results. The wrapper cannot
 * swallow an interrupt.
 */
export function runWrapper<Request, Result>(
  wrapper: Wrapper<Request, Result>,
  request: Request,
  next: Handler<Request, Result>,
): Promise<Result> {
  let fatal: unknown;
  let uses = 0;
  let latest: Promise<Result> | undefined;

  function handler(passed: Request): Promise<Result> {
    if (fatal !== undefined) return Promise.reject(fatal);
    uses++;
    latest = repeatable(() => next(passed)).catch((error: unknown) => {
      if (isFatalError(error)) fatal = error;
      throw error;
    });
    return latest;
  }

  let returned: Promise<Result>;
  // Not an async function, which would create extra promises. AsyncLocalStorage makes each one costly.
  try {
    returned = Promise.resolve(wrapper(request, keepContext(handler)));
  } catch (error) {
    returned = Promise.reject(error);
  }
  if (returned === latest && uses === 1) return returned;
  // A wrapper that catches everything must not swallow an interrupt, or a mistake in the program.
  return returned.then(
    (result) => (fatal === undefined ? result : Promise.reject(fatal)),
    (error: unknown) => Promise.reject(fatal ?? error),
  );
}
