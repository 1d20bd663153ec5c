import {
  Annotation,
  Command,
  createAgent,
  createSwarm,
  HumanMessage,
  interrupt,
  MemorySaver,
  START,
  StateGraph,
  task,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { resume, thread } from "./graphs.ts";

const State = Annotation.Root({
  draft: Annotation(),
  log: Annotation({ reducer: (list, more) => list.concat(more), default: () => [] }),
  sum: Annotation({ reducer: (sum, more) => sum + more, default: () => 0 }),
});
const only = (node, checkpointer?) =>
  new StateGraph(State).addNode("only", node).addEdge(START, "only").compile({ checkpointer });

const WAYS = {
  updateState: (graph, update, answer) =>
    graph.updateState(thread, update).then(() => graph.invoke(resume(answer), thread)),
  "a resume's update": (graph, update, answer) => graph.invoke(new Command({ resume: answer, update }), thread),
};

describe.each(Object.entries(WAYS))("after %s", (_, updateAndAnswer) => {
  test("a waiting subgraph passes up what it wrote, and does not undo the update", async () => {
    const child = only(() => ({ sum: interrupt("How much?") }));
    const graph = only(child, new MemorySaver());
    await graph.invoke({ draft: "old", sum: 5, log: ["a"] }, thread);
    const output = await updateAndAnswer(graph, { draft: "new", sum: 10, log: ["b"] }, 1);
    expect(output).toEqual({ draft: "new", sum: 16, log: ["a", "b"] });
  });

  test("a waiting agent of a swarm does not bring back a message that was replaced", async () => {
    const pay = tool(() => "paid", { name: "pay", schema: z.object({}), needsApproval: true });
    const model = scriptedModel([{ tool_calls: [{ name: "pay", args: {} }] }, "done"]);
    const agents = [createAgent({ name: "billing", model, tools: [pay] })];
    const swarm = createSwarm({ agents, defaultActiveAgent: "billing" }).compile({ checkpointer: new MemorySaver() });
    const [{ id }] = (await swarm.invoke({ messages: "My card is 4111" }, thread)).messages;
    const update = { messages: [new HumanMessage({ id, content: "Removed" })] };
    const { messages } = await updateAndAnswer(swarm, update, { decisions: [{ type: "approve" }] });
    expect(messages.map(({ text }) => text)).toEqual(["Removed", "", "paid", "done"]);
  });

  test("an interrupt about the updated value is a new one each time, and an earlier yes is not used", async () => {
    const graph = only(({ draft }) => ({ log: [`${draft} ${interrupt({ draft })}`] }), new MemorySaver());
    await graph.invoke({ draft: "v1" }, thread);
    for (const [draft, answer] of [
      ["v2", "yes"],
      ["v3", "no"],
      ["v1", "no"],
    ]) {
      expect((await updateAndAnswer(graph, { draft }, answer)).__interrupt__).toMatchObject([{ value: { draft } }]);
    }
    expect((await graph.invoke(resume("no"), thread)).log).toEqual(["v1 no"]);
  });
});

test("a subgraph that keeps its state sees a shared sum and list as its parent has them", async () => {
  const seen = [];
  const add = ({ sum, log }) => [seen.push([sum, log.join("")]), { sum: 1, log: ["c"] }][1];
  const graph = only(only(add, true), new MemorySaver());
  for (const turn of ["1", "2", "3"]) await graph.invoke({ log: [turn] }, thread);
  expect(seen).toEqual([
    [0, "1"],
    [1, "1c2"],
    [2, "1c2c3"],
  ]);
  expect((await graph.getState(thread)).values).toMatchObject({ sum: 3, log: [..."1c2c3c"] });
});

test("calls that differ only in their Headers each get their own result", async () => {
  const users = ["ann", "bob"];
  const fetchAs = task("fetch", (headers) => headers.get("user"));
  const node = async () => {
    const log = await Promise.all(users.map(async (user) => `${user}=${await fetchAs(new Headers({ user }))}`));
    return { log, draft: interrupt("Go on?") };
  };
  const graph = only(node, new MemorySaver());
  await graph.invoke({}, thread);
  users.reverse();
  expect((await graph.invoke(resume("yes"), thread)).log).toEqual(["bob=bob", "ann=ann"]);
});
