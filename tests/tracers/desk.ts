import { once } from "node:events";
import { createServer } from "node:http";
import { tool as langChainTool } from "@langchain/core/tools";
import { FakeListChatModel } from "@langchain/core/utils/testing";
import { createAgent, MemorySaver, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { onTestFinished } from "vitest";
import { z } from "zod";

const usage_metadata = { input_tokens: 5, output_tokens: 2, total_tokens: 7 };
const calling = (name) => ({ tool_calls: [{ id: name, name, args: {} }], usage_metadata });

/** An agent whose LangChain tool calls a LangChain model, and whose own tool runs `inTool` and another agent. */
export function desk(inTool = () => undefined) {
  const schema = z.object({});
  const billing = createAgent({ name: "billing", model: scriptedModel(["Paid."]), tools: [] });
  const tools = [
    langChainTool(async () => (await new FakeListChatModel({ responses: ["Found."] }).invoke("x")).text, {
      name: "look",
      schema,
    }),
    tool(
      async () => {
        await inTool();
        return (await billing.invoke({ messages: "Pay" })).messages.at(-1).text;
      },
      { name: "pay", schema },
    ),
  ];
  const model = scriptedModel([calling("look"), calling("pay"), { content: "Done.", usage_metadata }]);
  return createAgent({ name: "desk", model, tools, checkpointer: new MemorySaver() });
}

export const DESK_TREE = [
  "desk",
  "  agent",
  "    scripted",
  "  tools",
  "    look",
  "      FakeListChatModel",
  "  agent",
  "    scripted",
  "  tools",
  "    pay",
  "      billing",
  "        agent",
  "          scripted",
  "  agent",
  "    scripted",
];

/** Runs, in the order in which they started, as an indented list of their names. */
export const outline = (runs, parent = undefined, depth = 0) =>
  runs
    .filter((run) => run.parent === parent)
    .flatMap(({ id, name }) => ["  ".repeat(depth) + name, ...outline(runs, id, depth + 1)]);

/** A loopback server that keeps the JSON bodies that it is sent. */
export async function collector() {
  const bodies = [];
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    if (text !== "") bodies.push(JSON.parse(text));
    response.setHeader("content-type", "application/json").end("{}");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, bodies };
}
