import { AIMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import * as z from "zod";

// Each program runs on LangGraph.js and on Pawl, whichever `lib` is. It adds to `ran` what must not happen twice.

const listOf = ({ Annotation }) => Annotation({ reducer: (all, more) => all.concat(more), default: () => [] });

const logState = (lib) => lib.Annotation.Root({ log: listOf(lib), note: lib.Annotation() });

const once =
  (ran, name, update = { log: [name] }) =>
  () => {
    ran.push(name);
    return update;
  };

/** One node, named "ask", whose log gets what `code` returns. */
export const oneNode = (lib, code, options?, nodeOptions?) =>
  new lib.StateGraph(logState(lib))
    .addNode("ask", async (state) => ({ log: [await code(state)] }), nodeOptions)
    .addEdge(lib.START, "ask")
    .compile(options);

/** A graph whose first node finishes, and whose second asks. It passes up only `note`. */
const asking = (lib, ran, name, options?) =>
  new lib.StateGraph(lib.Annotation.Root({ note: lib.Annotation(), steps: listOf(lib) }))
    .addNode("prepare", ({ note }) => once(ran, `prepare ${name} ${note}`, { steps: ["prepared"] })())
    .addNode("confirm", ({ note, steps }) => ({ note: `${note}:${steps.length}:${lib.interrupt(`${name} ${note}?`)}` }))
    .addEdge(lib.START, "prepare")
    .addEdge("prepare", "confirm")
    .compile(options);

/** A ToolNode that makes the calls, after a node that stands for a model. */
export const withTools = (lib, tools, calls, options) =>
  new lib.StateGraph(lib.MessagesAnnotation)
    .addNode("model", () => ({
      messages: [
        new AIMessage({ content: "", tool_calls: calls.map(([name, args], at) => ({ id: `c${at}`, name, args })) }),
      ],
    }))
    .addNode("tools", new lib.ToolNode(tools))
    .addEdge(lib.START, "model")
    .addEdge("model", "tools")
    .compile(options);

export const toolOf = (name, code) => tool(code, { name, description: name, schema: z.object({ what: z.string() }) });

const chat = { messages: [{ role: "user", content: "Hi" }] };

/** By what they show: a graph, and the input of each of its turns. */
export const PROGRAMS = {
  "parallel tasks, Sends, a half-met join and a deferred node": {
    turns: [{ log: ["in"] }],
    build: (lib, ran, options) =>
      new lib.StateGraph(logState(lib))
        .addNode("early", once(ran, "early"))
        .addNode("fan", once(ran, "fan"))
        .addNode("quick", () => once(ran, "quick", new lib.Command({ goto: "chosen", update: { note: "q" } }))(), {
          ends: ["chosen"],
        })
        .addNode("chosen", once(ran, "chosen"))
        .addNode("item", ({ n }) =>
          once(ran, "item", { log: [`item${n} ${n === 1 ? "free" : lib.interrupt({ n })}`] })(),
        )
        .addNode("joined", once(ran, "joined"))
        .addNode("last", once(ran, "last"), { defer: true })
        .addEdge(lib.START, "early")
        .addEdge(lib.START, "fan")
        .addEdge("early", "last")
        .addEdge("fan", "quick")
        .addConditionalEdges("fan", () => [0, 1, 2].map((n) => new lib.Send("item", { n })), ["item"])
        .addEdge(["early", "item"], "joined")
        .compile(options),
  },
  "several questions in one node, two of them equal": {
    turns: [{ log: [] }],
    build: (lib, _ran, options) =>
      oneNode(lib, () => ["name?", "more?", "more?", { at: new Date(0) }].map((q) => lib.interrupt(q)).join(), options),
  },
  "task() calls around and within interrupts": {
    turns: [{ log: [] }],
    build(lib, ran, options) {
      const charge = lib.task("charge", (cents) => once(ran, `charge ${cents}`, { cents })());
      const review = lib.task("review", async () => [
        await charge(3),
        lib.interrupt("inner 1"),
        lib.interrupt("inner 2"),
      ]);
      const code = async () => [
        await Promise.all([charge(1), charge(2)]),
        lib.interrupt("outer"),
        await review(),
        await charge(4),
        lib.interrupt("end"),
      ];
      return oneNode(lib, async () => JSON.stringify(await code()), options);
    },
  },
  "task() calls in the tasks of Sends": {
    turns: [{ log: [] }],
    build(lib, ran, options) {
      const charge = lib.task("charge", (n) => once(ran, `charge ${n}`, n)());
      return new lib.StateGraph(logState(lib))
        .addNode("item", async ({ n }) => ({
          log: [`${await charge(n)} ${n === 0 ? "free" : lib.interrupt("Ship?")}`],
        }))
        .addConditionalEdges(lib.START, () => [0, 1].map((n) => new lib.Send("item", { n })))
        .compile(options);
    },
  },
  "subgraphs within subgraphs": {
    turns: [{ note: "a" }],
    build(lib, ran, options) {
      const middle = new lib.StateGraph(lib.Annotation.Root({ note: lib.Annotation() }))
        .addNode("inner 100%", asking(lib, ran, "inner"))
        .addNode("after", ({ note }) => ({ note: `${note} ${lib.interrupt("middle?")}` }))
        .addEdge(lib.START, "inner 100%")
        .addEdge("inner 100%", "after")
        .compile();
      return new lib.StateGraph(logState(lib))
        .addNode("middle", middle)
        .addNode("beside", once(ran, "beside"))
        .addEdge(lib.START, "middle")
        .addEdge(lib.START, "beside")
        .compile(options);
    },
  },
  "graphs that a node and a task() call": {
    turns: [{ log: [] }],
    build(lib, ran, options) {
      const child = asking(lib, ran, "child");
      const call = async (note) => (await child.invoke({ note })).note;
      const within = lib.task("within", call);
      return oneNode(
        lib,
        async () => [await call("a"), lib.interrupt("own"), await call("b"), await within("c")].join(),
        options,
      );
    },
  },
  "a subgraph that keeps its state between turns": {
    turns: [{ note: "a" }, { note: "b" }, { note: "c" }],
    build: (lib, ran, options) =>
      new lib.StateGraph(logState(lib))
        .addNode("keeper", asking(lib, ran, "keeper", { checkpointer: true }))
        .addEdge(lib.START, "keeper")
        .compile(options),
  },
  "a subgraph that shares its parent's messages": {
    turns: [chat, chat],
    build(lib, ran, options) {
      const child = new lib.StateGraph(lib.MessagesAnnotation)
        .addNode("draft", () => once(ran, "draft", { messages: [new AIMessage("Draft")] })())
        .addNode("send", () => ({ messages: [new HumanMessage(lib.interrupt("Send?"))] }))
        .addEdge(lib.START, "draft")
        .addEdge("draft", "send")
        .compile();
      return new lib.StateGraph(lib.MessagesAnnotation)
        .addNode("child", child)
        .addEdge(lib.START, "child")
        .compile(options);
    },
  },
  "a tool that asks twice": {
    turns: [chat],
    build(lib, ran, options) {
      const reserve = lib.task("reserve", (what) => once(ran, `reserve ${what}`, what)());
      const pay = toolOf("pay", async ({ what }) =>
        [await reserve(what), lib.interrupt("Pay?"), lib.interrupt("Sure?")].join(),
      );
      return withTools(lib, [pay], [["pay", { what: "tea" }]], options);
    },
  },
  "an entrypoint": {
    turns: ["first", "second"],
    build(lib, ran, options) {
      const write = lib.task("write", (topic) => once(ran, `write ${topic}`, `On ${topic}`)());
      return lib.entrypoint({ name: "essay", ...options }, async (topic) => {
        const value = [
          lib.getPreviousState() ?? "none",
          await write(topic),
          lib.interrupt("Good?"),
          lib.interrupt("Send?"),
        ];
        return lib.entrypoint.final({ value: { said: value.join() }, save: topic });
      });
    },
  },
};

/** State of every kind that LangGraph.js can save. */
export const VALUES = {
  set: new Set([1, new Set(["a"])]),
  map: new Map([[{ key: 1 }, new Uint8Array([0, 255])]]),
  pattern: /a+/gi,
  error: new Error("kept"),
  gaps: [undefined, null, { none: undefined }],
  text: "\0 \ud800 é",
  tagged: { $Date: 0, lc: 1 },
  messages: [
    new HumanMessage({
      id: "h",
      name: "ada",
      content: [
        { type: "text", text: "Look" },
        { type: "image_url", image_url: { url: "data:," } },
      ],
    }),
    new AIMessage({
      id: "a",
      content: "",
      tool_calls: [{ id: "c", name: "find", args: { lc: 1, type: "constructor", id: ["Secret"] } }],
      additional_kwargs: { signature: "s" },
      response_metadata: { model: "m" },
      usage_metadata: { input_tokens: 1, output_tokens: 2, total_tokens: 3 },
    }),
    new ToolMessage({ id: "t", tool_call_id: "c", content: "No", status: "error", artifact: { rows: [1] } }),
  ],
};

/** A node that fails, whose error handler calls a task and asks if `handlerAsks`, beside one that asks. */
export function handledFailure(lib, ran, handlerAsks, options) {
  const undo = lib.task("undo", once(ran, "undo", "undone"));
  const errorHandler = async () => ({ log: [await undo(), ...(handlerAsks ? [lib.interrupt("Tell?")] : [])] });
  return new lib.StateGraph(logState(lib))
    .addNode("risky", () => Promise.reject(new Error(once(ran, "risky", "down")())), { errorHandler })
    .addNode("ask", () => ({ note: lib.interrupt("Go on?") }))
    .addNode("unreached", once(ran, "unreached"))
    .addEdge(lib.START, "risky")
    .addEdge(lib.START, "ask")
    .addEdge("risky", "unreached")
    .compile(options);
}

/** The threads of releases.db: the release that wrote each, its program, and how many answers it was given. */
export const IN_RELEASES = [
  ["0.2.45", "several questions in one node, two of them equal", 1],
  ["0.2.45", "several questions in one node, two of them equal", 4],
  ["0.2.74", "several questions in one node, two of them equal", 2],
  ["0.2.74", "subgraphs within subgraphs", 0],
  ["0.2.74", "task() calls around and within interrupts", 1],
  ...["0.3.12", "1.0.2"].flatMap((release) => [
    [release, "parallel tasks, Sends, a half-met join and a deferred node", 0],
    [release, "several questions in one node, two of them equal", 2],
    [release, "task() calls around and within interrupts", 1],
    [release, "task() calls in the tasks of Sends", 0],
    [release, "subgraphs within subgraphs", 0],
  ]),
] as [release: string, program: keyof typeof PROGRAMS, answers: number][];

/** A graph that stops before a static edge. A Send starts it if `sent`, and then 0.2 saves no edge at all. */
export function withBreakpoint(lib, sent: boolean, options?) {
  const builder = new lib.StateGraph(logState(lib))
    .addNode("draft", () => ({ log: ["draft"] }))
    .addNode("send", () => ({ log: ["send"] }))
    .addEdge("draft", "send");
  if (sent) builder.addConditionalEdges(lib.START, () => [new lib.Send("draft", {})], ["draft"]);
  else builder.addEdge(lib.START, "draft");
  return builder.compile({ interruptBefore: ["send"], ...options });
}
