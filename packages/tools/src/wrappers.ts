import type { Awaitable } from "@pawl/base";
import { currentTask, type TaskScope } from "@pawl/graph";
import { isFatal } from "./error-handling.ts";

/** The rest of a chain of wrappers. */
export type Handler<Request, Result> = (request: Request) => Promise<Result>;

/** Code around a model call or tool call. It may call `handler` any number of times. */
export type Wrapper<Request, Result> = (request: Request, handler: Handler<Request, Result>) => Awaitable<Result>;

/**
 * Runs one wrapper inside a task. Each use of its handler is a unit with its own questions and saved results. A use
 * that fails gives its place to the next, so a retry keeps the idempotency key and a resume finds what succeeded.
 */
export function wrap<Request, Result>(
  wrapper: Wrapper<Request, Result>,
  request: Request,
  next: Handler<Request, Result>,
): Promise<Result> {
  const task = currentTask() as TaskScope;
  const taken: boolean[] = [];
  let fatal: unknown;
  let latest: Promise<Result> | undefined;

  function handler(passed: Request): Promise<Result> {
    if (fatal !== undefined) return Promise.reject(fatal);
    const free = taken.indexOf(false);
    const place = free < 0 ? taken.length : free;
    taken[place] = true;
    const started = task.within(`next${place}`, () => {
      if (free >= 0) currentTask()?.restart();
      return attempt(next, passed, undefined);
    });
    latest = started.catch((error: unknown) => {
      taken[place] = false;
      if (isFatal(error)) fatal = error;
      throw error;
    });
    return latest;
  }

  const returned = attempt(wrapper, request, handler);
  if (returned === latest && taken.length === 1) return returned;
  // A wrapper that catches everything must not swallow a question, or a mistake in the program.
  return returned.then(
    (result) => (fatal === undefined ? result : Promise.reject(fatal)),
    (error: unknown) => Promise.reject(fatal ?? error),
  );
}

/** Calls `code` as an async function would, without the further promises, each of which AsyncLocalStorage makes costly. */
function attempt<First, Second, Result>(
  code: (first: First, second: Second) => Awaitable<Result>,
  first: First,
  second: Second,
): Promise<Result> {
  try {
    return Promise.resolve(code(first, second));
  } catch (error) {
    return Promise.reject(error);
  }
}
