import { foldCase } from "@pawl/trace/format";
import { Annotation, MemorySaver, START, StateGraph } from "pawl";
import { expect, it } from "vitest";
import { traced } from "../fixtures/traced.ts";
import { excerptOf } from "./excerpt.ts";
import { search } from "./search.ts";

const State = Annotation.Root({ note: Annotation, list: Annotation });
const chain = (nodes) => new StateGraph(State).addSequence(nodes).addEdge(START, Object.keys(nodes)[0]);

function finder(view) {
  return (query) => {
    const { thread, branch } = view();
    return search(thread, branch, query).map(({ passage: { span, label } }) => `${span?.name ?? "state"} ${label}`);
  };
}

it.each([
  ["Die Maße der Straße", "STRASSE", "Straße"],
  ["İİİ in İstanbul", "istanbul", "İstanbul"],
  ["ΟΔΟΣΤΡΩΜΑ", "οδος", "ΟΔΟΣ"],
  ["un cafe\u0301 noir", "CAFÉ", "cafe\u0301"],
  ["ﬁne ｶﾀｶﾅ ＡＢＣ", "カタカナ abc", "ｶﾀｶﾅ ＡＢＣ"],
  ["🙂 مرحبا بالعالم", "بالعالم", "بالعالم"],
  ["a.*b (c)", ".*b (", ".*b ("],
])("marks the match in %s as it was written", (text, query, match) => {
  const wanted = foldCase(query);
  const excerpt = excerptOf(text, foldCase(text).indexOf(wanted), wanted.length);
  expect(excerpt.match).toBe(match);
  expect(excerpt.before + excerpt.match + excerpt.after).toBe(text);
});

it("finds what an inner graph was given and wrote, though none of it reaches the outer state", async () => {
  const child = chain({ guess: () => ({ note: { amount: -999, why: 'a "wild"\n  guess' } }) }).compile();
  const graph = chain({ ask: async () => void (await child.invoke({ list: ["hint"] })) }).compile();
  const { config, view } = traced(graph);
  await graph.invoke({}, config);
  const find = finder(view);
  expect(find("amount: -999")).toEqual(["guess wrote"]);
  expect(find('"wild" guess')).toEqual(["guess wrote"]);
  expect(find("hint")).toEqual(["ask inner input"]);
  expect(find("  ")).toEqual([]);
});

it("finds an item where it arrived, and not at each step that returns the whole list", async () => {
  const add = ({ list }) => ({ list: [...list, `item ${list.length}.`] });
  const graph = chain({ a: add, b: add, c: add }).compile();
  const { config, view } = traced(graph);
  await graph.invoke({ list: Array(50).fill("old") }, config);
  expect(finder(view)("item 50.")).toEqual(["a wrote", "state list"]);
});

it("finds text on another fork, after that of the branch in view", async () => {
  const graph = chain({ a: () => ({ note: "first plan" }) }).compile({ checkpointer: new MemorySaver() });
  const { config, view } = traced(graph);
  await graph.invoke({}, config);
  const { parentConfig } = await graph.getState(config);
  await graph.invoke({ list: ["second plan"] }, { ...config, ...parentConfig });
  expect(finder(view)("plan")).toEqual(["state list", "a wrote", "state note", "a wrote", "state note"]);
});
