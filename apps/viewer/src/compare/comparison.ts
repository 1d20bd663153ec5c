import type { Json, JsonObject } from "@pawl/trace/format";
import { messagesIn, messagesKeyOf } from "../model/conversation.ts";
import { type Step, type Thread, walkSpans } from "../model/thread.ts";
import { ownValue } from "../values/json.ts";
import { alignSteps, type Pair, pairByName, unmatched } from "./align.ts";
import { appended, editsOf, type Fact, factsOf, type Section } from "./facts.ts";
import { Plain } from "./plain.ts";
import { RequestComparer } from "./requests.ts";

/** One branch of a thread. */
export interface Side {
  thread: Thread;
  branch: Step[];
}

/** One thing in which two sides differ. A side is undefined if it has no such thing. */
export interface Contrast {
  section: Section;
  label: string;
  left: Json | undefined;
  right: Json | undefined;
  /** The input of the Send within which it lies, unless the sides have different ones. */
  sent?: Json;
}

/** A difference, with its place among those of its row. */
export interface Ordered {
  contrast: Contrast;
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
  /** What the two did otherwise. What they only inherit from earlier rows is not repeated. */
  contrasts: Contrast[];
  /** Whether their models were sent differences that an earlier row shows. */
  carried: boolean;
}

/** How two branches differ. */
export interface Comparison {
  rows: Row[];
  /** How their last states differ, apart from the messages. */
  outcome: Contrast[];
  /** Whether some model requests were not kept, and so not compared. */
  incomplete: boolean;
  plain: Plain;
}

function keyContrast(key: string, a: JsonObject, b: JsonObject, plain: Plain): Contrast[] {
  if (key === messagesKeyOf(a) || key === messagesKeyOf(b)) return [];
  const [left, right] = [ownValue(a, key), ownValue(b, key)];
  return left === right || plain.number(left) === plain.number(right)
    ? []
    : [{ section: "State", label: key, left, right }];
}

/** How the changes of two steps differ. `a` and `b` are the states after them. */
function stateContrasts(
  left: Step | undefined,
  right: Step | undefined,
  [a, b]: [JsonObject, JsonObject],
  plain: Plain,
): Contrast[] {
  const keys = new Set([left, right].flatMap((step) => step?.changes.map(({ key }) => key) ?? []));
  for (const values of [a, b]) keys.delete(messagesKeyOf(values) as string);
  return [...keys].flatMap((key): Contrast[] => {
    if (plain.number(editsOf(left, key)) === plain.number(editsOf(right, key))) return [];
    const [one, other] = [appended(left, key), appended(right, key)];
    if (one === undefined || other === undefined) return keyContrast(key, a, b, plain);
    if (plain.number(one) === plain.number(other)) return [];
    const some = (items: Json[]): Json | undefined => (items.length > 0 ? items : undefined);
    return [{ section: "State", label: `Added to ${key}`, left: some(one), right: some(other) }];
  });
}

const nameOf = ({ section, label }: Fact): string => `${section} ${label}`;

/** The facts of two steps that have no equal, in pairs. Those of one Send find each other first. */
function pairFacts(left: Fact[], right: Fact[], plain: Plain): Pair<Fact>[] {
  const inSend = (fact: Fact): string => `${plain.number(fact.sent)} ${nameOf(fact)}`;
  const differing = (a: Fact[], b: Fact[], name: typeof nameOf): Pair<Fact>[] =>
    pairByName(...unmatched(a, b, (fact) => `${plain.number(fact.value)} ${name(fact)}`), name);
  const pairs = differing(left, right, inSend);
  const alone = (side: 0 | 1): Fact[] => pairs.flatMap((pair) => (pair[1 - side] ? [] : (pair[side] ?? [])));
  return [...pairs.filter(([l, r]) => l && r), ...differing(alone(0), alone(1), nameOf)];
}

/** The results of a step's tool calls, as its models will be sent them. */
const resultsOf = (step: Step | undefined): (Json | undefined)[] =>
  [...walkSpans(step?.tasks ?? [])].flatMap(([{ kind, output }]) => (kind === "tool" ? [output] : []));

/** Sets two branches side by side, and finds what each step did otherwise. */
export function compareBranches(left: Side, right: Side): Comparison {
  const plain = new Plain(left.branch, right.branch);
  const requests = new RequestComparer(plain, left.thread, right.thread);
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
    const [one, other] = [factsOf(a, plain), factsOf(b, plain)];
    const pairs = pairFacts(one.facts, other.facts, plain);
    const own = pairs.flatMap(([l, r]): Ordered[] => {
      const { section, label, obvious, order, sent } = (l ?? r) as Fact;
      if (obvious && !(l && r)) return [];
      const sides = { left: l ? l.value : original(r, 0), right: r ? r.value : original(l, 1) };
      const oneSend = sent !== undefined && plain.number(sent) === plain.number((r ?? l)?.sent);
      return plain.number(sides.left) === plain.number(sides.right)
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
    const contrasts = [...done, ...stateContrasts(a, b, values, plain)];
    const otherNodes = pairs.some(([l, r]) => (l ?? r)?.obvious);
    return { differs: contrasts.length > 0 || otherNodes, contrasts, carried };
  }

  const rows = alignSteps(left.branch, right.branch).map(([a, b]) => ({
    left: place(a, 0),
    right: place(b, 1),
    ...compare(a, b),
  }));
  const keys = new Set(values.flatMap((state) => Object.keys(state)));
  const outcome = [...keys].flatMap((key) => keyContrast(key, ...values, plain));
  return { rows, outcome, incomplete: requests.incomplete, plain };
}
