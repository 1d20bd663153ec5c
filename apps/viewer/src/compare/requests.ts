import type { Json, JsonObject } from "@pawl/trace/format";
import { newRequestCache, type Request, requestOf } from "../calls/request.ts";
import type { Thread } from "../model/thread.ts";
import { listMapper } from "../values/list-mapper.ts";
import { pairByName, unmatched, zip } from "./align.ts";
import type { Ordered, StepDifference } from "./comparison.ts";
import type { ModelCall } from "./facts.ts";
import type { Normalizer } from "./normalizer.ts";

interface Sent {
  label: string;
  order: number;
  request: Request | undefined;
  /** The number of each of its messages. */
  numbers: number[];
}

/** Reads the requests of one side, each at the cost of little more than what is new in it. */
function readerOf(thread: Thread, normalizer: Normalizer): (call: ModelCall) => Sent {
  const [memory, numbersOf] = [newRequestCache(), listMapper((message: Json) => normalizer.number(message))];
  return ({ label, span, order }) => {
    const call = thread.modelCalls.byId.get(span.id);
    const request = call && requestOf(thread, call, memory);
    return { label, order, request, numbers: numbersOf(request?.messages ?? []) };
  };
}

/** The messages of two requests, without the start and the end that they share. */
function withoutShared(a: Sent, b: Sent): JsonObject[][] {
  const shortest = Math.min(a.numbers.length, b.numbers.length);
  let [head, tail] = [0, 0];
  while (head < shortest && a.numbers[head] === b.numbers[head]) head++;
  while (head + tail < shortest && a.numbers.at(-1 - tail) === b.numbers.at(-1 - tail)) tail++;
  return [a, b].map(({ request, numbers }) => request?.messages.slice(head, numbers.length - tail) ?? []);
}

/** Compares what models were sent. A request repeats the conversation, so each difference is told only once. */
export class RequestComparer {
  readonly #normalizer: Normalizer;
  readonly #readers: [left: (call: ModelCall) => Sent, right: (call: ModelCall) => Sent];
  /** For each side, the numbers of the messages that have been shown as differences. */
  readonly #shown: [Set<number>, Set<number>] = [new Set(), new Set()];
  readonly #shownPairs = new Set<string>();
  /** Whether some request could not be compared. */
  incomplete = false;

  constructor(normalizer: Normalizer, left: Thread, right: Thread) {
    this.#normalizer = normalizer;
    this.#readers = [readerOf(left, normalizer), readerOf(right, normalizer)];
  }

  /** Notes a difference that the reader has seen. */
  noteShown({ left, right }: Pick<StepDifference, "left" | "right">): void {
    this.#shown[0].add(this.#normalizer.number(left));
    this.#shown[1].add(this.#normalizer.number(right));
  }

  #contrasts(
    label: string,
    a: Request,
    b: Request,
    [ownA = [], ownB = []]: JsonObject[][],
  ): { found: StepDifference[]; carried: boolean } {
    const number = (value: Json | undefined): number => this.#normalizer.number(value);
    const found: StepDifference[] = [];
    let carried = false;
    const add = (part: string, left: Json | undefined, right: Json | undefined): void => {
      const pair = JSON.stringify([label, part, number(left), number(right)]);
      if (number(left) === number(right)) return;
      if (this.#shownPairs.has(pair)) carried = true;
      else found.push({ section: "Model requests", label: `${label} · ${part}`, left, right });
      this.#shownPairs.add(pair);
    };
    const split = (messages: JsonObject[]): [Json[], Json[]] => [
      messages.filter(({ type }) => type === "system"),
      messages.filter(({ type }) => type !== "system"),
    ];
    const [[systemA, othersA], [systemB, othersB]] = [split(ownA), split(ownB)];
    for (const [left, right] of zip(...unmatched(systemA, systemB, number))) add("system prompt", left, right);
    add("settings", a.settings, b.settings);
    for (const [left, right] of pairByName(a.tools ?? [], b.tools ?? [], ({ name }) => String(name))) {
      add(`tool ${String((left ?? right)?.name)}`, left, right);
    }
    const [onlyA, onlyB] = unmatched(othersA, othersB, number);
    const [newA = [], newB = []] = [onlyA, onlyB].map((only, side) =>
      only.filter((one) => !this.#shown[side]?.has(number(one))),
    );
    carried ||= newA.length + newB.length < onlyA.length + onlyB.length;
    for (const [left, right] of zip(newA, newB)) add("message", left, right);
    if (onlyA.length + onlyB.length === 0) {
      const at = othersA.findIndex((one, place) => number(one) !== number(othersB[place]));
      if (at >= 0) add("order of the messages", othersA[at], othersB[at]);
    }
    return { found, carried };
  }

  /** What is new in how the requests of two steps differ, and whether they also differ in ways already shown. */
  compare(left: ModelCall[], right: ModelCall[]): { found: Ordered[]; carried: boolean } {
    if (left.length === 0 || right.length === 0) return { found: [], carried: false };
    const sent = [left.map(this.#readers[0]), right.map(this.#readers[1])] as const;
    // Parallel calls start in any order, so pair the equal ones first.
    const whole = ({ label, request, numbers }: Sent): number =>
      this.#normalizer.number([label, request?.settings ?? null, request?.tools ?? null, numbers.join()]);
    this.incomplete ||= sent.flat().some(({ request }) => !request?.kept);
    const [a, b] = left.length + right.length > 2 ? unmatched(...sent, whole) : sent;
    const results = pairByName(a, b, ({ label }) => label).flatMap(([one, other]) => {
      if (!one?.request?.kept || !other?.request?.kept) return [];
      const result = this.#contrasts(one.label, one.request, other.request, withoutShared(one, other));
      for (const contrast of result.found) this.noteShown(contrast);
      return { ...result, found: result.found.map((contrast) => ({ contrast, order: one.order })) };
    });
    return { found: results.flatMap(({ found }) => found), carried: results.some(({ carried }) => carried) };
  }
}
