import { Annotation, Command, END, Send, START, StateGraph, StateSchema, UntrackedValue } from "@pawl/graph";
import { expect, test } from "vitest";
import { ofType, tracing } from "../fixtures/traces.ts";

const count = (events: unknown, text: string): number => JSON.stringify(events).split(text).length - 1;
const TEXT = "a long text, which is worth a reference to the state";

test("a write that is the state's value, or a part of it, is not recorded again", async () => {
  const State = Annotation.Root({
    list: Annotation({ reducer: (all, more) => all.concat(more), default: () => [] }),
    files: Annotation({ reducer: (all, more) => ({ ...all, ...more }), default: () => ({}) }),
    text: Annotation({ reducer: (all, more) => all + more, default: () => "" }),
  });
  const { events, listeners } = tracing();
  await new StateGraph(State)
    .addNode("part", ({ n }) => ({ list: n % 2 ? [{ n, TEXT }] : { n, TEXT }, files: { [n]: TEXT }, text: TEXT }))
    .addConditionalEdges(START, () => Array.from({ length: 50 }, (_, n) => new Send("part", { n })))
    .compile()
    .invoke({}, { listeners });
  expect(count(events, TEXT)).toBe(150);
  expect(Object.keys(ofType(events, "checkpoint").at(-1).writes)).toHaveLength(50);
});

test("no write to an untracked key is recorded, nor one that a Command makes in the parent", async () => {
  const child = new StateGraph(Annotation.Root({ n: Annotation }))
    .addNode("leave", () => new Command({ graph: Command.PARENT, update: { client: "secret", n: 7 } }))
    .addEdge(START, "leave")
    .compile();
  const { events, listeners } = tracing();
  await new StateGraph(new StateSchema({ client: new UntrackedValue(), n: Annotation }))
    .addSequence({ connect: () => ({ client: { key: "secret" } }), child })
    .addEdge(START, "connect")
    .addEdge("child", END)
    .compile()
    .invoke({}, { listeners });
  expect(count(events, "secret")).toBe(0);
  expect(ofType(events, "task:end").flatMap(({ writes }) => writes ?? [])).toEqual([
    { key: "n", parent: true, value: 7 },
    { key: "n", value: 7 },
  ]);
});
