import type { ElicitRequestParams, ElicitResult } from "@modelcontextprotocol/client";
import { createAsyncContext } from "@pawl/base";
import { withResolvers } from "../with-resolvers.ts";

/** A request during which a server may ask something. */
export interface Asker {
  /** Whether the server is waiting for an answer within it. */
  readonly isWaiting: boolean;
  /** `withdrawn` aborts when the server stops waiting. */
  ask(question: ElicitRequestParams, withdrawn: AbortSignal): Promise<ElicitResult>;
}

/** Over HTTP a question can come on the response stream of its call, which is read in the sender's async context. */
const sender = createAsyncContext<Asker>();

const NO_PERSON: Asker = {
  isWaiting: false,
  ask: () => Promise.reject(new Error("This client takes questions only during a tool call.")),
};

/**
 * Before protocol 2026-07-28, a server's question does not say which call it belongs to. To keep it from reaching
 * another thread, a session sends one request at a time, and the next goes only when that one ends or waits for an
 * answer.
 */
export class QuestionRouter {
  readonly #open = new Set<Asker>();
  #lastTurn: Promise<void> = Promise.resolve();
  #holder: Asker | undefined;
  /** Whether the server may still be at work on a call that was cancelled. */
  #hasStrayWork = false;

  /** Waits for the turn, and gives the function that ends it. */
  async takeTurn(asker: Asker): Promise<() => void> {
    const before = this.#lastTurn;
    const turn = withResolvers<void>();
    this.#lastTurn = turn.promise;
    await before;
    this.#holder = asker;
    return turn.resolve;
  }

  /** Sends the request of the asker that has the turn. */
  async send<Result>(asker: Asker, work: () => Promise<Result>): Promise<Result> {
    this.#open.add(asker);
    try {
      return await sender.run(asker, work);
    } finally {
      this.#open.delete(asker);
    }
  }

  /** Notes that a request is being cancelled. Returns whether it had been sent to the server. */
  abandon(asker: Asker): boolean {
    if (!this.#open.has(asker)) return false;
    this.#hasStrayWork ||= !asker.isWaiting;
    return true;
  }

  /** Sends, in its turn, a request that cannot answer questions. */
  async sendAlone<Result>(work: () => Promise<Result>): Promise<Result> {
    const endTurn = await this.takeTurn(NO_PERSON);
    return await this.send(NO_PERSON, work).finally(endTurn);
  }

  /** Passes a question to its call, or rejects it if the call cannot be determined. */
  route(question: ElicitRequestParams, withdrawn: AbortSignal): Promise<ElicitResult> {
    // A call whose question was withdrawn keeps running without the turn, so it may be the one that asks.
    const possible = [...this.#open].filter((asker) => !asker.isWaiting || asker === this.#holder);
    const asker = sender.getStore() ?? (possible.length === 1 && !this.#hasStrayWork ? possible[0] : undefined);
    if (asker !== undefined && this.#open.has(asker)) return asker.ask(question, withdrawn);
    return Promise.reject(new Error("This client cannot tell which tool call the question belongs to."));
  }
}
