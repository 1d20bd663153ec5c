import type { Json, JsonObject } from "@pawl/trace/format";
import { messagesIn, messagesKeyOf } from "../model/conversation.ts";
import { type Step, type Thread, walkSpans } from "../model/thread.ts";
import { ownValue } from "../values/json.ts";
import { alignSteps, type Pair, pairByName, unmatched } from "./align.ts";
import { appended, editsOf, type Fact, factsOf, type Section } from "./facts.ts";
import { Normalizer } from "./normalizer.ts";
import { RequestComparer } from "./requests.ts";

/** One branch of a thread. */
export interface Side {
  thread: Thread;
  branch: Step[];
}

/** One thing in which two sides differ. A side is undefined if it has no such thing. */
export interface StepDifference {
  section: Section;
  label: string;
  left: Json | undefined;
  right: Json | undefined;
  /** The input of the Send within which it lies, unless the sides have different ones. */
  sent?: Json;
}

/** A difference, with its place among those of its row. */
export interface Ordered {
  contrast: StepDifference;
  order: number;
}

/** A step, with its number on its branch. */
export interface Placed {
  step: Step;
  index: number;
}

/** Two steps side by side. */
export interface Row {
  left: Placed | undefined;
  right: Placed | undefined;
  differs: boolean;
  /** How the two steps differ, apart from differences that an earlier row shows. */
  contrasts: StepDifference[];
  /** Whether their model requests differ in ways that an earlier row already shows. */
  carried: boolean;
}

/** How two branches differ. */
export interface Comparison {
  rows: Row[];
  /** How their last states differ, apart from the messages. */
  outcome: StepDifference[];
  /** Whether some model requests were not kept, and so not compared. */
  incomplete: boolean;
  normalizer: Normalizer;
}

function keyContrast(key: string, a: JsonObject, b: JsonObject, normalizer: Normalizer): StepDifference[] {
  if (key === messagesKeyOf(a) || key === messagesKeyOf(b)) return [];
  const [left, right] = [ownValue(a, key), ownValue(b, key)];
  return left === right || normalizer.number(left) === normalizer.number(right)
    ? []
    : [{ section: "State", label: key, left, right }];
}

/** How the changes of two steps differ. `a` and `b` are the states after them. */
function stateContrasts(
  left: Step | undefined,
  right: Step | undefined,
  [a, b]: [JsonObject, JsonObject],
  normalizer: Normalizer,
): StepDifference[] {
  const keys = new Set([left, right].flatMap((step) => step?.changes.map(({ key }) => key) ?? []));
  for (const values of [a, b]) keys.delete(messagesKeyOf(values) as string);
  return [...keys].flatMap((key): StepDifference[] => {
    if (normalizer.number(editsOf(left, key)) === normalizer.number(editsOf(right, key))) return [];
    const [one, other] = [appended(left, key), appended(right, key)];
    if (one === undefined || other === undefined) return keyContrast(key, a, b, normalizer);
    if (normalizer.number(one) === normalizer.number(other)) return [];
    const some = (items: Json[]): Json | undefined => (items.length > 0 ? items : undefined);
    return [{ section: "State", label: `Added to ${key}`, left: some(one), right: some(other) }];
  });
}

const nameOf = ({ section, label }: Fact): string => `${section} ${label}`;

/** Pairs up the facts that differ between two steps. Facts from the same Send are paired first. */
function pairFacts(left: Fact[], right: Fact[], normalizer: Normalizer): Pair<Fact>[] {
  const inSend = (fact: Fact): string => `${normalizer.number(fact.sent)} ${nameOf(fact)}`;
  const differing = (a: Fact[], b: Fact[], name: typeof nameOf): Pair<Fact>[] =>
    pairByName(...unmatched(a, b, (fact) => `${normalizer.number(fact.value)} ${name(fact)}`), name);
  const pairs = differing(left, right, inSend);
  const alone = (side: 0 | 1): Fact[] => pairs.flatMap((pair) => (pair[1 - side] ? [] : (pair[side] ?? [])));
  return [...pairs.filter(([l, r]) => l && r), ...differing(alone(0), alone(1), nameOf)];
}

/** The results of a step's tool calls, as its models will be sent them. */
const resultsOf = (step: Step | undefined): (Json | undefined)[] =>
  [...walkSpans(step?.tasks ?? [])].flatMap(([{ kind, output }]) => (kind === "tool" ? [output] : []));

/** Sets two branches side by side, and finds how each pair of steps differs. */
export function compareBranches(left: Side, right: Side): Comparison {
  const normalizer = new Normalizer(left.branch, right.branch);
  const requests = new RequestComparer(normalizer, left.thread, right.thread);
  const values: [JsonObject, JsonObject] = [{}, {}];
  const counts: [number, number] = [0, 0];

  function place(step: Step | undefined, side: 0 | 1): Placed | undefined {
    if (step === undefined) return undefined;
    values[side] = step.values;
    return { step, index: counts[side]++ };
  }

  /** An edit of a message is set against that message as the other fork has it. */
  function original(fact: Fact | undefined, side: 0 | 1): Json | undefined {
    const id = fact?.section === "Messages" && fact.label === "" ? (fact.value as JsonObject).id : undefined;
    return id === undefined ? undefined : (messagesIn(values[side]).findLast((one) => one.id === id) as Json);
  }

  function compare(a: Step | undefined, b: Step | undefined): Omit<Row, "left" | "right"> {
    if (a === b) return { differs: false, contrasts: [], carried: false };
    const [one, other] = [factsOf(a, normalizer), factsOf(b, normalizer)];
    const pairs = pairFacts(one.facts, other.facts, normalizer);
    const own = pairs.flatMap(([l, r]): Ordered[] => {
      const { section, label, obvious, order, sent } = (l ?? r) as Fact;
      if (obvious && !(l && r)) return [];
      const sides = { left: l ? l.value : original(r, 0), right: r ? r.value : original(l, 1) };
      const oneSend = sent !== undefined && normalizer.number(sent) === normalizer.number((r ?? l)?.sent);
      return normalizer.number(sides.left) === normalizer.number(sides.right)
        ? []
        : [{ contrast: { section, label, ...sides, ...(oneSend && { sent }) }, order }];
    });
    for (const { contrast } of own) requests.noteShown(contrast);
    if (own.some(({ contrast }) => contrast.section === "Tool calls")) {
      for (const result of resultsOf(a)) requests.noteShown({ left: result, right: undefined });
      for (const result of resultsOf(b)) requests.noteShown({ left: undefined, right: result });
    }
    const { found, carried } = requests.compare(one.calls, other.calls);
    const done = [...found, ...own].sort((x, y) => x.order - y.order).map(({ contrast }) => contrast);
    const contrasts = [...done, ...stateContrasts(a, b, values, normalizer)];
    const otherNodes = pairs.some(([l, r]) => (l ?? r)?.obvious);
    return { differs: contrasts.length > 0 || otherNodes, contrasts, carried };
  }

  const rows = alignSteps(left.branch, right.branch).map(([a, b]) => ({
    left: place(a, 0),
    right: place(b, 1),
    ...compare(a, b),
  }));
  const keys = new Set(values.flatMap((state) => Object.keys(state)));
  const outcome = [...keys].flatMap((key) => keyContrast(key, ...values, normalizer));
  return { rows, outcome, incomplete: requests.incomplete, normalizer };
}
