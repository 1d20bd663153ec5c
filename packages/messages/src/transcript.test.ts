import { expect, test } from "vitest";
import { AIMessage, coerceMessage, filterMessages, getBufferString, HumanMessage } from "./index.ts";

test("a transcript names media and leaves out their data and the model's reasoning", () => {
  const picture = { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } };
  const asked = new HumanMessage([{ type: "text", text: "See " }, picture]);
  const reply = new AIMessage([
    { type: "reasoning", reasoning: "Hm." },
    { type: "text", text: "A cat." },
  ]);
  expect(getBufferString([asked, reply])).toBe("Human: See [image]\nAI: A cat.");
});

test("a filter's exclusions win, and an empty include list keeps nothing", () => {
  const messages = [new HumanMessage({ content: "a", id: "1" }), new HumanMessage("b"), new AIMessage("c")];
  expect(filterMessages(messages, { includeTypes: [HumanMessage], excludeIds: ["1"] })).toEqual([messages[1]]);
  expect(filterMessages(messages, { includeTypes: [] })).toEqual([]);
  expect(filterMessages(messages)).toEqual(messages);
});

test("a state in place of a message is named as such", () => {
  expect(() => coerceMessage({ messages: ["hi"] })).toThrow(/pass its "messages"/);
});
