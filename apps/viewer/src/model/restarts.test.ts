import { setTimeout as delay } from "node:timers/promises";
import { threadTrace } from "@pawl/trace";
import { Annotation, Command, createAgent, interrupt, MemorySaver, Send, START, StateGraph, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, it } from "vitest";
import { traced } from "../fixtures/traced.ts";
import { arrange, NO_FILTER, treeOf } from "../timeline/arrange.ts";
import { foldAll } from "./fold.ts";
import { interruptsOf, locate } from "./steps.ts";
import { timelineOf } from "./timeline.ts";
import { writersOf } from "./writers.ts";

const Log = Annotation.Root({ log: Annotation<string[]>({ reducer: (a, b) => [...a, ...b], default: () => [] }) });

describe.each(["as it ran", "from its saved log"])("in a thread read %s", (source) => {
  function runner(graph) {
    const { config, events } = traced(graph);
    return async (input) => {
      await graph.invoke(input, config);
      const trace = source === "as it ran" ? events : (await threadTrace(graph.checkpointer, "t")).events;
      return locate(foldAll(JSON.parse(JSON.stringify(trace))), {}).branch;
    };
  }

  function rowsThatAre(status, branch) {
    const tree = treeOf(timelineOf(branch, 0).rows);
    const rows = arrange(tree, { order: "start", filter: { ...NO_FILTER, status }, isOpen: () => true });
    return rows.map(({ span }) => span.name).sort();
  }

  it("only what still waits is shown as waiting, at any depth", async () => {
    const ask = tool(() => [interrupt("Where?"), interrupt("When?")].join(), { name: "ask" });
    const calling = (name, args) => scriptedModel([{ tool_calls: [{ name, args }] }, "Done."]);
    const scout = createAgent({ name: "scout", description: "Looks.", model: calling("ask", {}), tools: [ask] });
    const model = calling("scout", { task: "Look" });
    const run = runner(createAgent({ model, tools: [scout.asTool()], checkpointer: new MemorySaver() }));
    const path = ["ask", "scout", "tools", "tools"];
    expect(rowsThatAre("waiting", await run({ messages: "Go" }))).toEqual(path);
    expect(rowsThatAre("waiting", await run(new Command({ resume: "Rome" })))).toEqual(path);
    const finished = await run(new Command({ resume: "May" }));
    expect(rowsThatAre("waiting", finished)).toEqual([]);
    expect(new Set(rowsThatAre("paused", finished))).toEqual(new Set(path));
  });

  it("a call still waits after the one beside it has been answered", async () => {
    const names = ["when", "where"];
    const tools = names.map((name) => tool(() => interrupt(name), { name }));
    const model = scriptedModel([{ tool_calls: names.map((name) => ({ name, args: {} })) }]);
    const run = runner(createAgent({ model, tools, checkpointer: new MemorySaver() }));
    const { id } = interruptsOf((await run({ messages: "Go" })).at(-1)).find(({ value }) => value === "when");
    expect(rowsThatAre("waiting", await run(new Command({ resume: { [id]: "May" } })))).toEqual(["tools", "where"]);
  });

  it.each(["the outermost graph", "a subgraph"])(
    "writers in %s are in the order that the reducer got them",
    async (where) => {
      const sends = new StateGraph(Log)
        .addNode("each", async ({ name }) => {
          if (name === "a") await delay(20);
          if (name === "b") interrupt("Go on?");
          return { log: [name] };
        })
        .addConditionalEdges(START, () => ["a", "b", "c"].map((name) => new Send("each", { name })), ["each"]);
      const outer =
        where === "a subgraph" ? new StateGraph(Log).addNode("inner", sends.compile()).addEdge(START, "inner") : sends;
      const run = runner(outer.compile({ checkpointer: new MemorySaver() }));
      await run({});
      const last = (await run(new Command({ resume: true }))).at(-1);
      expect(last.values.log).toEqual(["a", "b", "c"]);
      expect(writersOf(last, "log").flatMap(({ value }) => value)).toEqual(["a", "b", "c"]);
    },
  );
});
