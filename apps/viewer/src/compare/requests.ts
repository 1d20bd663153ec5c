import type { Json } from "@pawl/trace/format";
import { type Request, requestOf } from "../calls/request.ts";
import type { Thread } from "../model/thread.ts";
import { pairByName, unmatched, zip } from "./align.ts";
import type { Contrast, Ordered } from "./comparison.ts";
import type { ModelCall } from "./facts.ts";
import type { Plain } from "./plain.ts";

interface Sent {
  label: string;
  order: number;
  request: Request | undefined;
}

/** Compares what models were sent. A request repeats the conversation, so each difference is told only once. */
export class RequestComparer {
  readonly #plain: Plain;
  readonly #threads: [Thread, Thread];
  /** For each side, the numbers of the messages that have been shown as differences. */
  readonly #shown: [Set<number>, Set<number>] = [new Set(), new Set()];
  readonly #shownPairs = new Set<string>();
  /** Whether some request could not be compared. */
  incomplete = false;

  constructor(plain: Plain, left: Thread, right: Thread) {
    this.#plain = plain;
    this.#threads = [left, right];
  }

  /** Notes a difference that the reader has seen. */
  noteShown({ left, right }: Pick<Contrast, "left" | "right">): void {
    this.#shown[0].add(this.#plain.number(left));
    this.#shown[1].add(this.#plain.number(right));
  }

  #sent(calls: ModelCall[], thread: Thread): Sent[] {
    return calls.map(({ label, span, order }) => {
      const call = thread.modelCalls.byId.get(span.id);
      return { label, order, request: call && requestOf(thread, call) };
    });
  }

  #contrasts(label: string, a: Request, b: Request): { found: Contrast[]; carried: boolean } {
    const number = (value: Json | undefined): number => this.#plain.number(value);
    const found: Contrast[] = [];
    let carried = false;
    const add = (part: string, left: Json | undefined, right: Json | undefined): void => {
      const pair = JSON.stringify([label, part, number(left), number(right)]);
      if (number(left) === number(right)) return;
      if (this.#shownPairs.has(pair)) carried = true;
      else found.push({ section: "Model requests", label: `${label} · ${part}`, left, right });
      this.#shownPairs.add(pair);
    };
    const split = ({ messages }: Request): [Json[], Json[]] => [
      messages.filter(({ type }) => type === "system"),
      messages.filter(({ type }) => type !== "system"),
    ];
    const [[systemA, othersA], [systemB, othersB]] = [split(a), split(b)];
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
    const sent = [this.#sent(left, this.#threads[0]), this.#sent(right, this.#threads[1])] as const;
    // Parallel calls start in any order, so equal ones find each other first.
    const whole = ({ label, request }: Sent): number =>
      this.#plain.number([
        label,
        request?.settings ?? null,
        request?.tools ?? null,
        request?.messages.map((one) => this.#plain.number(one)) ?? null,
      ]);
    this.incomplete ||= sent.flat().some(({ request }) => !request?.kept);
    const [a, b] = left.length + right.length > 2 ? unmatched(...sent, whole) : sent;
    const results = pairByName(a, b, ({ label }) => label).flatMap(([one, other]) => {
      if (!one?.request?.kept || !other?.request?.kept) return [];
      const result = this.#contrasts(one.label, one.request, other.request);
      for (const contrast of result.found) this.noteShown(contrast);
      return { ...result, found: result.found.map((contrast) => ({ contrast, order: one.order })) };
    });
    return { found: results.flatMap(({ found }) => found), carried: results.some(({ carried }) => carried) };
  }
}
