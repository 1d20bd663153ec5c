// JavaScript does not tell a promise that it has lost a race. But `Promise.race` and `Promise.any` pass the same built-in
// `resolve` to the `then` of each entrant, so once one entrant has called it, the others have lost.

type Callback = ((value: unknown) => unknown) | null | undefined;

/** Whether any code can still receive the outcome of a promise. In doubt it can. */
export class Interest {
  /** Called when `isWanted` may have changed. */
  onChange: (() => void) | undefined;
  readonly #source: Interest | undefined;
  /** The promises that `then` has made from this one, apart from those of races that are over. */
  readonly #derived = new Set<Interest>();
  #awaits = 0;
  #isUsed = false;

  constructor(source?: Interest) {
    this.#source = source;
  }

  get isWanted(): boolean {
    return !this.#isUsed || this.#awaits > 0 || [...this.#derived].some(({ isWanted }) => isWanted);
  }

  countAwaits(change: 1 | -1): void {
    this.#awaits = Math.max(0, this.#awaits + change);
    this.#changed();
  }

  derive(): Interest {
    const derived = new Interest(this);
    this.#isUsed = true;
    this.#derived.add(derived);
    this.#changed();
    return derived;
  }

  /** Ends the interest of a race that is over. */
  lose(): void {
    if (this.#source !== undefined) this.#source.#derived.delete(this);
    this.#changed();
  }

  #changed(): void {
    this.onChange?.();
    if (this.#source !== undefined) this.#source.#changed();
  }
}

const interests = new WeakMap<object, Interest>();

/** The entrants of each race, by its `resolve`. */
const races = new WeakMap<object, Interest[]>();

const isBuiltInResolve = (callback: Callback): callback is NonNullable<Callback> =>
  typeof callback === "function" && callback.name === "" && String(callback).includes("[native code]");

/** Enters a promise in the race of `resolve`, and gives the callback with which it wins. */
function enter(resolve: NonNullable<Callback>, interest: Interest): Callback {
  const entrants = races.get(resolve) ?? [];
  races.set(resolve, entrants);
  entrants.push(interest);
  return (value) => {
    for (const entrant of entrants.splice(0)) entrant.lose();
    return resolve(value);
  };
}

const TRACKED: object = Object.create(Promise.prototype, {
  // `await` never calls `then`, but it reads `constructor`. So do a race and the built-in `then`, which are subtracted.
  constructor: {
    get(this: object): PromiseConstructor {
      interests.get(this)?.countAwaits(1);
      return Promise;
    },
  },
  // biome-ignore lint/suspicious/noThenProperty: this is the prototype of real promises.
  then: {
    value(this: Promise<unknown>, onValue: Callback, onError: Callback): Promise<unknown> {
      const interest = interests.get(this) as Interest;
      const derived = interest.derive();
      const isRace = isBuiltInResolve(onValue);
      const next = Promise.prototype.then.call(this, isRace ? enter(onValue, derived) : onValue, onError);
      interest.countAwaits(-1);
      if (isRace) interest.countAwaits(-1);
      return trackRaces(next, derived);
    },
  },
});

/** Makes a promise, and those chained to it, report the races that they win and lose. */
export function trackRaces<Value>(promise: Promise<Value>, interest: Interest = new Interest()): Promise<Value> {
  interests.set(promise, interest);
  return Object.setPrototypeOf(promise, TRACKED);
}
