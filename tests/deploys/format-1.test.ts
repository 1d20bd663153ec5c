import {
  Annotation,
  createAgent,
  getIdempotencyKey,
  interrupt,
  MessagesAnnotation,
  START,
  StateGraph,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { beforeAll, describe, expect, test } from "vitest";
import * as z from "zod";
import { newCopyOf } from "../formats/copy.ts";
import { openStorage } from "../formats/open.ts";
import { on, textsOf } from "../formats/program.ts";
import { resume } from "../threads/graphs.ts";
import { toV2 } from "./watched.ts";

const list = () => Annotation({ reducer: (a, b) => [...a, ...b], default: () => [] });
const Item = Annotation.Root({ item: Annotation, receipt: Annotation });

function ranAgain() {
  throw new Error("Finished work ran again.");
}

/** A copy of a fixture that the tests of one suite share, as each continues a thread of its own. */
function fixture(file) {
  const storage = {};
  beforeAll(async () => {
    const copy = await newCopyOf(file);
    Object.assign(storage, openStorage(copy.url));
    return async () => {
      await Promise.all([storage.saver.close(), storage.store.stop()]);
      await copy.close();
    };
  });
  return storage;
}

// These are second versions of the graphs in tests/formats, which wrote the threads.
describe.each(["db", "sql"])("threads of format 1, in a .%s fixture", (extension) => {
  const [stopped, plain] = [fixture(`stopped-1.${extension}`), fixture(`format-1.${extension}`)];

  test("a renamed node's agent takes the answer to the interrupt that it showed, and repeats no call", async () => {
    const tools = Object.entries({ notify: ranAgain, refund: () => `refund: ${interrupt("Refund 20?")}` }).map(
      ([name, code]) => tool(code, { name, schema: z.object({}) }),
    );
    const builder = new StateGraph(MessagesAnnotation)
      .addNode("clerk", createAgent({ model: scriptedModel(["Done"]), tools, ...toV2({ state: (old) => old }) }))
      .addEdge(START, "clerk");
    const [{ id }] = (await builder.compile({ checkpointer: plain.saver }).getState(on("paused"))).interrupts;
    const graph = builder.compile({ checkpointer: plain.saver, ...toV2({ nodes: { agent: "clerk" } }) });
    expect((await graph.invoke(null, on("paused"))).__interrupt__).toMatchObject([{ id }]);
    const texts = textsOf(await graph.invoke(resume({ [id]: "yes" }), on("paused")));
    expect(texts.slice(-3)).toEqual(["notify: sent", "refund: yes", "Done"]);
  });

  test("a half-met join fires under its new names, with a renamed key", async () => {
    const graph = new StateGraph(Annotation.Root({ lines: list() }))
      .addNode({
        first: ranAgain,
        lead: ranAgain,
        second: () => ({ lines: [interrupt("Run b?")] }),
        both: () => ({ lines: ["both"] }),
      })
      .addEdge(START, "first")
      .addEdge(START, "lead")
      .addEdge("lead", "second")
      .addEdge(["first", "second"], "both")
      .compile({
        checkpointer: stopped.saver,
        ...toV2({
          nodes: { a: "first", beforeB: "lead", b: "second", c: "both" },
          state: ({ notes }) => ({ lines: notes }),
        }),
      });
    expect(await graph.invoke(resume("yes"), on("join"))).toEqual({ lines: ["a", "beforeB", "yes", "both"] });
  });

  test("a sum that a parent shares with its waiting child changes its unit once", async () => {
    const Cents = Annotation.Root({ cents: Annotation({ reducer: (a, b) => a + b, default: () => 0 }) });
    const state = ({ sum }) => ({ cents: sum * 100 });
    const child = new StateGraph(Cents)
      .addSequence({ add: ranAgain, ask: () => void interrupt("Keep the sum?") })
      .addEdge(START, "add")
      .compile(toV2({ state }));
    const graph = new StateGraph(Cents)
      .addNode("adder", child)
      .addEdge(START, "adder")
      .compile({ checkpointer: stopped.saver, ...toV2({ nodes: { child: "adder" }, state }) });
    expect(await graph.invoke(resume("yes"), on("sum"))).toEqual({ cents: 600 });
  });

  test("a child with checkpointer: true keeps its turns under a renamed node", async () => {
    const diary = new StateGraph(Annotation.Root({ days: list() }))
      .addNode("write", () => undefined)
      .addEdge(START, "write")
      .compile({ checkpointer: true, ...toV2({ state: ({ notes }) => ({ days: notes }) }) });
    const graph = new StateGraph(Item)
      .addNode("note", async ({ item }) => ({ receipt: (await diary.invoke({ days: [item] })).days.join() }))
      .addEdge(START, "note")
      .compile({ checkpointer: stopped.saver, ...toV2({ nodes: { keep: "note" } }) });
    expect((await graph.invoke({ item: "three" }, on("statefulChild"))).receipt).toBe("one,two,three");
  });

  test("a renamed node that was cut off in its second child goes on there, under the same idempotency key", async () => {
    const keys = [];
    const order = new StateGraph(Item)
      .addSequence({ pay: ranAgain, ship: () => void keys.push(getIdempotencyKey()) })
      .addEdge(START, "pay")
      .compile(toV2({ nodes: { send: "ship" } }));
    const buy = async () => ({
      notes: [(await order.invoke({ item: "pen" })).receipt, (await order.invoke({ item: "ink" })).receipt],
    });
    const graph = new StateGraph(Annotation.Root({ notes: list() }))
      .addNode({ buy })
      .addEdge(START, "buy")
      .compile({ checkpointer: stopped.saver, ...toV2({ nodes: { orders: "buy" } }) });
    expect(await graph.invoke(null, on("twoChildren"))).toEqual({ notes: ["pay pen", "pay ink"] });
    expect(keys).toEqual([(await stopped.store.get(["idempotency-keys"], "send")).value]);
  });
});
