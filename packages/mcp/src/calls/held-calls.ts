import { newId, setTimer, type Timer } from "@pawl/base";
import type { LiveQuestion, OpenCall } from "./open-call.ts";

/** A held call costs memory here and on the server, and over HTTP a socket. */
const MAX_HELD_CALLS = 1000;
const MAX_HOLD_MS = 60 * 60 * 1000;

/** A call whose server waits for the answer to `question`. */
export interface HeldCall {
  readonly open: OpenCall;
  readonly question: LiveQuestion;
}

/** The calls of one server that wait while their runs are paused. */
export class HeldCalls {
  readonly #held = new Map<string, HeldCall & { timer: Timer }>();

  /** Gives the id under which the call is held, which is new for each question. */
  hold(call: HeldCall): string {
    const id = newId();
    this.#held.set(id, { ...call, timer: setTimer(MAX_HOLD_MS, () => this.cancel(id)) });
    const [oldest = id] = this.#held.keys();
    if (this.#held.size > MAX_HELD_CALLS) this.cancel(oldest);
    return id;
  }

  /** A call can be taken once, so a fork of the thread cannot answer it again. */
  take(id: string): HeldCall | undefined {
    const call = this.#held.get(id);
    this.#held.delete(id);
    call?.timer.cancel();
    return call;
  }

  cancel(id: string): void {
    this.take(id)?.open.cancel(new Error("The question was not answered."));
  }

  cancelAll(): void {
    for (const id of this.#held.keys()) this.cancel(id);
  }
}
