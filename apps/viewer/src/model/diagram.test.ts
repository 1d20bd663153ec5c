import { createAgent, createHandoffTool, createSwarm } from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, it } from "vitest";
import { traced } from "../fixtures/traced.ts";

it("joins the end to the agents of a swarm, and marks the one that answered", async () => {
  const agent = (name: string, agentName: string) =>
    createAgent({ name, model: scriptedModel(["Hello."]), tools: [createHandoffTool({ agentName })] });
  const swarm = createSwarm({ agents: [agent("a", "b"), agent("b", "a")], defaultActiveAgent: "a" }).compile();
  const { config, view } = traced(swarm);
  await swarm.invoke({ messages: "Hi" }, config);

  const { diagram, progress } = view();
  const ends = diagram.edges.filter(({ target }) => target === "__end__");
  expect(ends.map(({ source, id }) => [source, progress().edges.get(id)?.count])).toEqual([
    ["a", 1],
    ["b", undefined],
  ]);
});
