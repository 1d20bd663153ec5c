import type { CallToolResult, ElicitRequestParams, ElicitResult } from "@modelcontextprotocol/client";
import { MAX_DELAY_MS, onAbort, setTimer, type Timer } from "@pawl/base";
import type { Asker } from "../connection/question-router.ts";
import { type Session, SessionRetired } from "../connection/session.ts";
import { McpToolError } from "../errors.ts";
import { withResolvers } from "../with-resolvers.ts";
import { callTool, type ServerCall } from "./call-tool.ts";

/** A question that a server has sent in the middle of a call. */
export interface LiveQuestion {
  readonly params: ElicitRequestParams;
  /** Without an answer, the server gets an error. */
  settle(answer?: ElicitResult): void;
}

/** The next thing that a call produces: its result, or a question. */
export type CallStep = { result: CallToolResult } | { question: LiveQuestion };

/** A call that can outlive the run that made it, as its server waits for a person's answer. */
export class OpenCall implements Asker {
  readonly #controller = new AbortController();
  readonly #questions = new Set<LiveQuestion>();
  /** The call as made by the run that is now waiting for it. */
  #caller: ServerCall;
  #session: Session | undefined;
  #outcome: { result: CallToolResult } | { error: unknown } | undefined;
  #endTurn: (() => void) | undefined;
  /**
   * The timeout runs only while the call has its turn. Time spent waiting for a person or for other calls does not
   * count.
   */
  #timer: Timer | undefined;
  #changed = withResolvers<void>();

  constructor(call: ServerCall, params?: object) {
    this.#caller = call;
    const onprogress: ServerCall["onprogress"] = (progress) => {
      if (this.#timer === undefined) return;
      this.#timer.restart();
      this.#caller.onprogress(progress);
    };
    callTool(
      { ...call, signal: this.#controller.signal, onprogress },
      {
        params,
        options: { timeout: MAX_DELAY_MS, allowInputRequired: true },
        around: async (session, send) => {
          this.#session = session;
          const wasUsable = session.usable;
          await this.#takeTurn();
          try {
            if (session.router === undefined) return await send();
            if (wasUsable && !session.usable) throw new SessionRetired();
            return await session.router.send(this, send);
          } finally {
            this.#giveUpTurn();
          }
        },
      },
    ).then(
      (result) => this.#end({ result }),
      (error: unknown) => this.#end({ error }),
    );
  }

  get isWaiting(): boolean {
    return this.#questions.size > 0;
  }

  ask(params: ElicitRequestParams, withdrawn: AbortSignal): Promise<ElicitResult> {
    return new Promise((resolve, reject) => {
      const question: LiveQuestion = {
        params,
        settle: (answer) => {
          this.#questions.delete(question);
          if (answer) resolve(answer);
          else reject(new Error("The call ended before the question was answered."));
        },
      };
      this.#questions.add(question);
      onAbort(withdrawn, () => question.settle());
      this.#changed.resolve();
    });
  }

  async #takeTurn(): Promise<void> {
    this.#endTurn = await this.#session?.router?.takeTurn(this);
    const { link, definition } = this.#caller;
    this.#timer = setTimer(link.server.timeout ?? link.sdk.DEFAULT_REQUEST_TIMEOUT_MSEC, () =>
      this.cancel(new McpToolError(link.name, definition.name, "Request timed out")),
    );
    if (this.#outcome !== undefined) this.#giveUpTurn();
  }

  #giveUpTurn(): void {
    this.#timer?.cancel();
    this.#timer = undefined;
    this.#endTurn?.();
  }

  #end(outcome: { result: CallToolResult } | { error: unknown }): void {
    this.#outcome ??= outcome;
    this.#giveUpTurn();
    for (const question of this.#questions) question.settle();
    this.#changed.resolve();
  }

  /** Tells the server to stop. */
  cancel(reason: unknown): void {
    if (this.#outcome !== undefined) return;
    // The server may still send a question for this call. Later calls get a new session, so that they cannot receive
    // it.
    if (this.#session?.router?.abandon(this)) this.#session.retire();
    this.#controller.abort(reason);
    this.#end({ error: reason });
  }

  /** Waits for the result or the next question. */
  async next(): Promise<CallStep> {
    const unfollow = onAbort(this.#caller.signal, (reason) => this.cancel(reason));
    try {
      while (this.#outcome === undefined) {
        // Questions that were sent together must all be in before another call gets the turn.
        if (this.isWaiting) await this.#session?.check();
        const [question] = this.#questions;
        if (question !== undefined) {
          this.#giveUpTurn();
          return { question };
        }
        this.#changed = withResolvers();
        if (this.#outcome === undefined) await this.#changed.promise;
      }
      if ("error" in this.#outcome) throw this.#outcome.error;
      return this.#outcome;
    } finally {
      unfollow();
    }
  }

  /**
   * Passes the call to the run that has the answer, and sends the answer. Returns false if the server has stopped
   * waiting.
   */
  async answer(caller: ServerCall, question: LiveQuestion, answer: ElicitResult): Promise<boolean> {
    this.#caller = caller;
    const unfollow = onAbort(caller.signal, (reason) => this.cancel(reason));
    if (this.#outcome === undefined) await this.#takeTurn();
    unfollow();
    const awaited = this.#questions.has(question);
    if (awaited) question.settle(answer);
    return awaited;
  }
}
