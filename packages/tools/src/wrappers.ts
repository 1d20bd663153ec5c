import { type Awaitable, currentTask, type TaskScope } from "@pawl/graph";
import { isFatal } from "./error-handling.ts";

/** The rest of a chain of wrappers. */
export type Handler<Request, Result> = (request: Request) => Promise<Result>;

/** Code around a model call or tool call. It may call `handler` any number of times. */
export type Wrapper<Request, Result> = (request: Request, handler: Handler<Request, Result>) => Awaitable<Result>;

/**
 * Runs one wrapper inside a task. Each use of its handler is a unit with its own questions and saved results. A use
 * that fails gives its place to the next, so a retry keeps the idempotency key and a resume finds what succeeded.
 */
export async function wrap<Request, Result>(
  wrapper: Wrapper<Request, Result>,
  request: Request,
  next: Handler<Request, Result>,
): Promise<Result> {
  const task = currentTask() as TaskScope;
  const taken: boolean[] = [];
  let fatal: unknown;

  async function handler(passed: Request): Promise<Result> {
    if (fatal !== undefined) throw fatal;
    const free = taken.indexOf(false);
    const place = free < 0 ? taken.length : free;
    taken[place] = true;
    try {
      return await task.within(`next${place}`, () => {
        if (free >= 0) currentTask()?.restart();
        return next(passed);
      });
    } catch (error) {
      taken[place] = false;
      if (isFatal(error)) fatal = error;
      throw error;
    }
  }

  // A wrapper that catches everything must not swallow a question, or a mistake in the program.
  try {
    const result = await wrapper(request, handler);
    if (fatal === undefined) return result;
  } catch (error) {
    if (fatal === undefined) throw error;
  }
  throw fatal;
}
