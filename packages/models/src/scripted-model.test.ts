import { AIMessage } from "@pawl/messages";
import { expect, it } from "vitest";
import { collect, joined, pay } from "../fixtures/clients.ts";
import { ScriptExhaustedError, scriptedModel } from "./index.ts";

it("gives its replies in order, labelled as scripted, and then says that it has no more", async () => {
  const failure = new Error("Down");
  const model = scriptedModel(["One", { tool_calls: [{ name: "pay", args: {} }] }, new AIMessage("Three"), failure]);
  expect(await model.invoke("1")).toMatchObject({ content: "One", response_metadata: { model_provider: "scripted" } });
  expect((await model.invoke("2")).tool_calls).toEqual([{ type: "tool_call", id: "call_1", name: "pay", args: {} }]);
  expect((await model.invoke("3")).content).toBe("Three");
  await expect(model.invoke("4")).rejects.toBe(failure);
  await expect(model.invoke("5")).rejects.toBeInstanceOf(ScriptExhaustedError);
});

it("works a reply out from the messages and the tools on offer", async () => {
  const model = scriptedModel((messages, { tools }) => `${messages.at(-1)?.text} with ${tools[0]?.name}`);
  expect((await model.bindTools([pay]).invoke("Go")).content).toBe("Go with pay");
});

it("gives each use of one message its own id, so that none replaces another in a thread", async () => {
  const same = new AIMessage("Again");
  const model = scriptedModel(() => same);
  expect((await model.invoke("1")).id).not.toBe((await model.invoke("2")).id);
});

it("records the calls of its bound copies, unless told not to", async () => {
  const [recording, silent] = [scriptedModel(["Ok"]), scriptedModel(["Ok"], { record: false })];
  for (const model of [recording, silent]) await model.bindTools([pay], { tool_choice: "any" }).invoke("Hi");
  expect(recording.calls).toMatchObject([
    { messages: [{ content: "Hi" }], tools: [{ name: "pay" }], options: { tool_choice: "any" } },
  ]);
  expect(silent.calls).toEqual([]);
});

it("streams word by word, calls and invalid calls included", async () => {
  const reply = { content: " One two\nthree", tool_calls: [{ id: "a", name: "pay", args: { cents: 1 } }] };
  const invalid_tool_calls = [{ id: "b", name: "pay", args: "{oops" }];
  const chunks = await collect(scriptedModel([{ ...reply, invalid_tool_calls }]).stream("Hi"));
  expect(chunks.map((chunk) => chunk.text)).toEqual([" ", "One ", "two\n", "three"]);
  expect(joined(chunks)).toMatchObject({ ...reply, invalid_tool_calls });
});
