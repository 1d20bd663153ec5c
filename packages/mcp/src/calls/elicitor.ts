import type { CallToolResult, ElicitResult, InputRequiredResult } from "@modelcontextprotocol/client";
import { isDeepStrictEqual, sleep } from "@pawl/base";
import { isGraphInterrupt, task } from "@pawl/graph";
import { McpConnectionError, McpToolError } from "../errors.ts";
import { type ServerCall, unlessFailed } from "./call-tool.ts";
import { HeldCalls } from "./held-calls.ts";
import { type CallStep, OpenCall } from "./open-call.ts";
import { askPerson, type Question, type QuestionSource, toQuestion } from "./question.ts";

const MAX_ROUNDS = 50;
/** The delay before resending a call when the server asked for a retry and no input. It matches the SDK's. */
const POLL_MS = 250;
const LATE_ANSWER = "[The server stopped waiting before the person answered, so this result is without their answer.]";

/** A question with the answer that a person gave to it. */
interface Exchange {
  question: Question;
  answer: ElicitResult;
}

/**
 * How a round ended without a result. This is saved in threads, so its fields must keep their meaning.
 *
 * - `input`: from 2026-07-28. The call has ended, and is sent again with the answers and the server's `requestState`.
 * - `held`: before that. The call is still open, under `heldId`, and has had the `earlier` answers.
 * - `visit`: before that. The server turned the call away until the person has visited some pages.
 */
type Asking = { questions: Record<string, Question> } & (
  | { kind: "input"; requestState?: string | undefined }
  | { kind: "held"; heldId: string; earlier: Exchange[] }
  | { kind: "visit" }
);

type Round = { kind: "result"; result: CallToolResult } | Asking;
type Answers = Record<string, ElicitResult>;

const mapValues = <From, To>(record: Record<string, From>, map: (value: From) => To): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));

const failure = ({ link, definition }: ServerCall, message: string): McpToolError =>
  new McpToolError(link.name, definition.name, message);

function inputRound(call: ServerCall, { inputRequests = {}, requestState }: InputRequiredResult): Asking {
  const questions = mapValues(inputRequests, (request) => {
    if (call.link.sdk.isSpecType.ElicitRequest(request)) return toQuestion(request.params);
    throw failure(call, `The server sent a request (${request?.method}) that is not a valid elicitation.`);
  });
  return { kind: "input", questions, requestState };
}

function mayResend({ link: { server }, definition: { name, annotations } }: ServerCall): boolean {
  const resend = typeof server.elicitation === "object" && server.elicitation.resend;
  const chosen = Array.isArray(resend) ? resend.includes(name) : resend;
  return chosen || annotations?.readOnlyHint === true || annotations?.idempotentHint === true;
}

/** Makes the calls of a server that may ask a person for input. */
export class Elicitor {
  readonly #held = new HeldCalls();

  /**
   * Each round trip to the server is a saved task, and each question is an interrupt. So a restarted tool asks exactly
   * what was shown, and never repeats a request.
   */
  async call(call: ServerCall, source: QuestionSource): Promise<CallToolResult> {
    let send = (): Promise<Round> => this.#start(call);
    let answers: Answers = {};
    for (let count = 1; ; count++) {
      const saved = task({ name: "mcp_round", internal: true }, (..._identity: unknown[]) => send());
      const round = await saved(source.server, call.definition.name, call.args, count, answers);
      if (round.kind === "result") return round.result;
      try {
        if (count > MAX_ROUNDS) throw failure(call, `The server still wanted more input after ${MAX_ROUNDS} rounds.`);
        answers = mapValues(round.questions, (question) => askPerson(source, question));
      } catch (error) {
        if (round.kind === "held" && !isGraphInterrupt(error)) this.#held.cancel(round.heldId);
        throw error;
      }
      send = () => this.#continue(call, round, answers);
    }
  }

  close(): void {
    this.#held.cancelAll();
  }

  async #continue(call: ServerCall, round: Asking, answers: Answers): Promise<Round> {
    if (round.kind === "held") {
      const exchange = { question: round.questions.only, answer: answers.only } as Exchange;
      return await this.#answerHeld(call, round.heldId, round.earlier, exchange);
    }
    if (round.kind === "visit") {
      if (Object.values(answers).every(({ action }) => action === "accept")) return await this.#start(call);
      throw failure(call, "The person did not visit the page that the server requires, so the call did not run.");
    }
    const hasAnswers = Object.keys(answers).length > 0;
    if (!hasAnswers) await sleep(POLL_MS, call.signal);
    const params = { ...(hasAnswers && { inputResponses: answers }), requestState: round.requestState };
    return await this.#start(call, params);
  }

  /** Sends the call, and answers its questions from `known` for as long as they match in order. */
  async #start(call: ServerCall, params?: object, known: readonly Exchange[] = []): Promise<Round> {
    const open = new OpenCall(call, params);
    const given: Exchange[] = [];
    try {
      let stop = await open.next();
      for (const exchange of known) {
        if (!("question" in stop) || !isDeepStrictEqual(toQuestion(stop.question.params), exchange.question)) break;
        if (await open.answer(call, stop.question, exchange.answer)) given.push(exchange);
        stop = await open.next();
      }
      return this.#roundOf(call, open, stop, given);
    } catch (error) {
      const cause = error instanceof McpToolError ? error.cause : undefined;
      if (!(cause instanceof call.link.sdk.UrlElicitationRequiredError) || cause.elicitations.length === 0) throw error;
      return { kind: "visit", questions: Object.fromEntries(cause.elicitations.map(toQuestion).entries()) };
    }
  }

  #roundOf(call: ServerCall, open: OpenCall, stop: CallStep, earlier: Exchange[]): Round {
    if ("question" in stop) {
      const { question } = stop;
      const heldId = this.#held.hold({ open, question });
      return { kind: "held", heldId, earlier, questions: { only: toQuestion(question.params) } };
    }
    const result: unknown = stop.result;
    if (call.link.sdk.isInputRequiredResult(result)) return inputRound(call, result);
    // Throw a failure inside the task, so that it is not saved as a result and reused by a retry.
    return { kind: "result", result: unlessFailed(call, stop.result) };
  }

  async #answerHeld(call: ServerCall, heldId: string, earlier: Exchange[], latest: Exchange): Promise<Round> {
    const held = this.#held.take(heldId);
    const known = [...earlier, latest];
    if (held !== undefined) {
      const { open, question } = held;
      if (await open.answer(call, question, latest.answer)) return this.#roundOf(call, open, await open.next(), known);
      // The server stopped waiting for the answer. The call then either failed or continued without it.
      const stop = await open.next().catch(() => undefined);
      call.signal.throwIfAborted();
      if (stop !== undefined && "question" in stop) return this.#roundOf(call, open, stop, earlier);
      if (stop !== undefined && !stop.result.isError) {
        const content = [{ type: "text" as const, text: LATE_ANSWER }, ...stop.result.content];
        return { kind: "result", result: { ...stop.result, content } };
      }
    }
    if (mayResend(call)) return await this.#start(call, undefined, known);
    throw new McpConnectionError(
      call.link.name,
      `no longer has the call to ${call.definition.name} that asked, so the answer was not sent. The call may have had ` +
        "an effect before it asked, and is sent again only if elicitation.resend names the tool",
    );
  }
}
