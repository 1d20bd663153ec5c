import type { Values } from "./field.ts";

/** A tool call in a task that is dropped because new input arrived. */
export interface DroppedCall {
  /** The id that the model gave it. Format 1 has it only in the result. */
  readonly id: string | undefined;
  /** "waiting" if it stands at an interrupt; "unknown" if it was cut off. */
  readonly status: "finished" | "waiting" | "unknown";
  /** What it gave, if it finished and that could be saved. */
  readonly result?: unknown;
  /** The names of the `task()` calls that it had finished. */
  readonly finishedTasks: readonly string[];
  /** The states of the child graphs that it had started. */
  readonly children: readonly Values[];
}

/** The tool calls of a dropped step. */
export interface DroppedCalls {
  readonly calls: readonly DroppedCall[];
  /** Whether the calls that are not listed may have started. */
  readonly othersMayHaveRun: boolean;
  /** Set if the state rejects the calls' writes. The updates must then hold only their tool messages. */
  readonly refusal?: string;
}

/** All that the engine knows of messages. */
export interface MessageProtocol {
  /** The updates that answer the open tool calls of a history, with the messages under the key `messages`. */
  answerOpenCalls(history: readonly unknown[], dropped: DroppedCalls): Record<string, unknown>[];
  /** A copy without its id, which the reducer therefore treats as a new message. */
  withoutId(message: unknown): unknown;
}

/** The key under which the prototype of the message classes has its `MessageProtocol`. */
export const MESSAGE: unique symbol = Symbol.for("pawl.messageProtocol");

/** A message, as the engine sees it. */
export interface Message {
  readonly id?: string;
  readonly type: string;
  readonly [MESSAGE]: MessageProtocol;
}

/** Whether a value is one of Pawl's messages. */
export const isMessage = (value: unknown): value is Message =>
  typeof value === "object" && value !== null && MESSAGE in value;

/** Whether a value is a list that ends with a message. */
export const isHistory = (value: unknown): value is readonly Message[] =>
  Array.isArray(value) && isMessage(value.at(-1));
