import { messagesStateReducer as peerReducer } from "@langchain/langgraph";
import { freezeValue, START, StateGraph, StateSchema } from "@pawl/graph";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  AIMessage,
  addMessages,
  type BaseMessage,
  HumanMessage,
  MessagesAnnotation,
  MessagesValue,
  MessagesZodState,
  REMOVE_ALL_MESSAGES,
  RemoveMessage,
} from "./index.ts";

const summary = (list: BaseMessage[]): string[] => list.map(({ id, type, content }) => `${id} ${type} ${content}`);

test("agrees with LangGraph.js on appends, replacements, removals and forks", () => {
  const id = fc.constantFrom(..."abcdefgh");
  const message = fc.record({
    id,
    type: fc.constantFrom("human", "ai", "system"),
    content: fc.string({ maxLength: 2 }),
  });
  const change = fc.oneof(
    { weight: 6, arbitrary: message },
    { weight: 1, arbitrary: id.map((id) => ({ id, type: "remove" })) },
  );
  const reset = fc
    .uniqueArray(message, { selector: ({ id }) => id, maxLength: 3 })
    .map((rest) => [{ id: REMOVE_ALL_MESSAGES, type: "remove" }, ...rest]);
  const update = fc.oneof(
    { weight: 9, arbitrary: fc.array(change, { maxLength: 4 }) },
    { weight: 1, arbitrary: reset },
  );
  const steps = fc.array(fc.record({ back: fc.nat(2), update }), { maxLength: 20, size: "max" });
  const attempt = (reduce: () => BaseMessage[]): BaseMessage[] | undefined => {
    try {
      return reduce();
    } catch (error) {
      expect(String(error)).toMatch(/doesn't exist|no message has that id/);
      return undefined;
    }
  };
  fc.assert(
    fc.property(fc.array(message, { maxLength: 4 }), steps, (start, steps) => {
      const history: [ours: unknown, theirs: unknown][] = [[start, start]];
      for (const { back, update } of steps) {
        const [ourList, theirList] = history[Math.max(0, history.length - 1 - back)] as [never, never];
        const ours = attempt(() => freezeValue(addMessages(ourList, update)));
        const theirs = attempt(() => peerReducer(theirList, structuredClone(update) as never));
        expect(ours && summary(ours)).toEqual(theirs && summary(theirs));
        if (ours) history.push([ours, theirs]);
      }
    }),
    { seed: 11, numRuns: 400 },
  );
});

test("gives ids without changing what it was given", () => {
  const message = Object.freeze(new HumanMessage("a"));
  const ids = addMessages(["first"], [message, message]).map(({ id }) => id);
  expect(ids).toEqual(Array(3).fill(expect.stringMatching(/^[\da-f-]{36}$/)));
  expect([new Set(ids).size, message.id]).toEqual([3, undefined]);
});

test("does not read old frozen messages again when it appends", () => {
  let reads = 0;
  const watched = new Proxy(Object.freeze(new HumanMessage({ content: "", id: "w" })), {
    get(target, key) {
      reads++;
      return Reflect.get(target, key);
    },
  });
  const list = addMessages([watched], freezeValue(new AIMessage({ content: "", id: "a" })));
  reads = 0;
  expect([addMessages(list, "next").length, reads]).toEqual([3, 0]);
});

test("notices an id that was changed on an unfrozen message", () => {
  const message = new HumanMessage({ content: "old", id: "1" });
  addMessages([message], "x");
  message.id = "2";
  expect(summary(addMessages([message], { role: "user", content: "new", id: "2" }))).toEqual(["2 human new"]);
});

test("names an id that it cannot remove, but leaves no removal in the list after a reset", () => {
  const remove = new RemoveMessage({ id: "1" });
  expect(() => addMessages([], remove)).toThrow(expect.objectContaining({ code: "MESSAGE_NOT_FOUND", messageId: "1" }));
  expect(addMessages(["x"], [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), remove])).toEqual([]);
});

test.each([
  ["MessagesAnnotation", MessagesAnnotation],
  ["MessagesZodState", MessagesZodState],
  ["MessagesValue", new StateSchema({ messages: MessagesValue })],
])("%s collects a graph's messages", async (_, state) => {
  const graph = new StateGraph(state as typeof MessagesAnnotation)
    .addNode("count", ({ messages }) => ({ messages: { role: "assistant", content: `${messages.length}` } }))
    .addEdge(START, "count")
    .compile();
  const { messages } = await graph.invoke({ messages: "hi" });
  expect(messages.map(({ type, text, id }) => [type, text, typeof id])).toEqual([
    ["human", "hi", "string"],
    ["ai", "1", "string"],
  ]);
  expect((await graph.invoke({})).messages[0]?.text).toBe("0");
});
