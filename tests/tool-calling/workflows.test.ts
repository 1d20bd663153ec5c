import {
  type BaseMessageLike,
  Command,
  chatModel,
  END,
  InjectedToolCallId,
  isAIMessage,
  MessagesZodState,
  START,
  StateGraph,
  ToolMessage,
  ToolNode,
  tool,
  toolsCondition,
} from "pawl";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { calling, clients, langChainClients, offered, server, wire } from "./clients.ts";
import { asking, findShelf, lateFee, printTicket, results } from "./library.ts";

type State = z.infer<typeof MessagesZodState>;

const tools = [lateFee, findShelf, printTicket];
const bound = [
  ...Object.entries(clients).map(
    ([name, client]) => [`chatModel(${name})`, chatModel(client).bindTools(tools)] as const,
  ),
  ...Object.entries(langChainClients).map(([name, client]) => [name, client.bindTools(tools)] as const),
];

describe.each(bound)("tools bound to %s", (_, model) => {
  const callModel = async ({ messages }: State) => ({ messages: [await model.invoke(messages)] });

  test("are declared with their descriptions, and a tool answers the reply's call", async () => {
    server.script([calling(["late_fee", { days: 2, rate: 15 }])]);
    const [call] = (await model.invoke("What do I owe?")).tool_calls ?? [];
    expect(offered(0)[0]).toMatchObject({ name: "late_fee", description: lateFee.description, schema: lateFee.schema });
    expect(call && (await lateFee.invoke(call))).toMatchObject({ content: "30", tool_call_id: call?.id });
  });

  test("a ToolNode answers the reply", async () => {
    server.script([calling(["find_shelf", { title: "Dune" }])]);
    const { messages } = await new ToolNode(tools).invoke({ messages: [await model.invoke("Where is Dune?")] });
    expect(results(messages)).toEqual(["Shelf 12"]);
  });

  test("a hand-built loop runs until the model answers", async () => {
    server.script([{ text: "Looking.", ...calling(["find_shelf", { title: "Dune" }]) }, "On shelf 12."]);
    const next = ({ messages }: State) => {
      const last = messages.at(-1);
      return last && isAIMessage(last) && last.tool_calls?.length ? "tools" : END;
    };
    const { messages } = await new StateGraph(MessagesZodState)
      .addNode("model", callModel)
      .addNode("tools", new ToolNode(tools))
      .addEdge(START, "model")
      .addConditionalEdges("model", next, ["tools", END])
      .addEdge("tools", "model")
      .compile()
      .invoke({ messages: [{ role: "user", content: "Where is Dune?" }] });
    expect(messages.map(({ text }) => text)).toEqual(["Where is Dune?", "Looking.", "Shelf 12", "On shelf 12."]);
    expect(wire(1)).toContain("Shelf 12");
  });

  test("a hand-built loop can honour returnDirect in its own router", async () => {
    server.script([calling(["print_ticket", { reader: "Ines" }])]);
    const direct = ({ messages }: State) =>
      tools.some((each) => each.returnDirect && each.name === messages.at(-1)?.name);
    const builder = new StateGraph(MessagesZodState);
    builder.addNode("model", callModel);
    builder.addNode("tools", new ToolNode(tools));
    builder.addEdge(START, "model");
    builder.addConditionalEdges("model", toolsCondition);
    builder.addConditionalEdges("tools", (state) => (direct(state) ? END : "model"));
    const { messages } = await builder.compile().invoke({ messages: "A ticket, please" });
    expect([messages.at(-1)?.text, server.requests.length]).toEqual(["Ticket for Ines", 1]);
  });
});

test("a node of your own can run tools and return their Commands as a list", async () => {
  const setter = (key: string, reply: (id: string) => BaseMessageLike) =>
    tool(({ value, id }) => new Command({ update: { [key]: value, messages: [reply(id)] } }), {
      name: key,
      schema: z.object({ value: z.string(), id: InjectedToolCallId() }),
    });
  const reader = setter("reader", (id) => new ToolMessage("Reader set", id));
  const branch = setter("branch", () => ({ role: "assistant", content: "Branch set" }));
  const graph = new StateGraph(
    MessagesZodState.extend({ reader: z.string().optional(), branch: z.string().optional() }),
  )
    .addNode("tools", ({ messages: [last] }) => {
      const calls = isAIMessage(last) ? (last.tool_calls ?? []) : [];
      return Promise.all(calls.map((call) => (call.name === "reader" ? reader : branch).invoke(call)));
    })
    .addEdge(START, "tools")
    .compile();
  const state = await graph.invoke({
    messages: [asking(["reader", { value: "Ines" }], ["branch", { value: "East" }])],
  });
  expect([state.reader, state.branch, ...results(state.messages)]).toEqual([
    "Ines",
    "East",
    "Reader set",
    "Branch set",
  ]);
});
