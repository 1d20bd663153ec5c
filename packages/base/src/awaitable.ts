/** A value that may need awaiting. Hot paths await only real promises, as each `await` costs about as much as a step. */
export type Awaitable<T> = T | PromiseLike<T>;

/** Whether a value needs awaiting. */
export function isPromise<T>(value: Awaitable<T>): value is PromiseLike<T> {
  return typeof (value as PromiseLike<T> | undefined)?.then === "function";
}

/** Applies `next` to a value as soon as there is one. */
export function andThen<T, U>(value: Awaitable<T>, next: (value: T) => Awaitable<U>): Awaitable<U> {
  return isPromise(value) ? value.then(next) : next(value);
}

/** `Promise.all`, without a promise when no item is one. */
export function all<T>(items: Awaitable<T>[]): Awaitable<T[]> {
  return items.some(isPromise) ? Promise.all(items) : (items as T[]);
}
