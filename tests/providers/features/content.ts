import type { Json } from "@pawl/model-server";
import { AIMessage, HumanMessage, SystemMessage, tool } from "pawl";
import { expect } from "vitest";
import { call, type Feature } from "../cell.ts";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==";
const image = { type: "image", mimeType: "image/png", data: PNG };
const text = (text: string) => ({ type: "text", text });

/** The image is a value of its own, bare or as a data URL, and not part of some text. */
const SENT_IMAGE = new RegExp(`(?<!\\\\)"(data:image/png;base64,)?${PNG}"`);

const returning = (result: Json) => tool(() => result, { name: "look" });

export const CONTENT: Feature[] = [
  {
    name: "images in tool results",
    async check(cell) {
      const only = tool(() => [image], { name: "snap" });
      const agent = cell.agent({ tools: [returning([text("A cat"), image]), only] });
      const toolCalls = ["look", "snap"].map((name) => ({ name, args: {} }));
      await cell.turn(agent, "Look", [{ toolCalls }, "I see a cat."]);
      expect(cell.wire).toContain("A cat");
      // DeepSeek's models here take no images.
      if (cell.client.endpoint !== "deepseek") expect(cell.wire).toMatch(SENT_IMAGE);
      await cell.goOn(agent);
    },
  },
  {
    name: "a CSV upload, and turns after it",
    async check(cell) {
      const agent = cell.agent();
      const csv = { type: "file", mimeType: "text/csv", data: btoa("reader,fee\nAna,45\n") };
      const upload = (...content: Json[]) => ({ messages: [new HumanMessage({ content })] });
      await cell.turn(agent, upload(text("Read this"), { ...csv, metadata: { filename: "fees.csv" } }), ["I tried."]);
      expect(cell.wire).toContain("Read this");
      expect(cell.wire).toMatch(new RegExp(`${csv.data}|Ana,45|text/csv|fees\\.csv`));
      await cell.turn(agent, upload(csv), ["I tried again."]);
      await cell.goOn(agent);
    },
  },
  {
    name: "later system messages",
    async check(cell) {
      const agent = cell.agent();
      await cell.turn(agent, "Pay", [call("pay", { cents: 45 }), "Paid."]);
      await cell.turn(agent, { messages: [new SystemMessage("Ana is staff."), "Who am I?"] }, ["Ana."]);
      await cell.turn(agent, { messages: [new SystemMessage("Say goodbye.")] }, ["Goodbye."]);
      for (const instruction of ["library", "Ana is staff.", "Say goodbye."]) expect(cell.wire).toContain(instruction);
    },
  },
  {
    name: "a history that starts with a greeting, and has two messages in a row from each side",
    async check(cell) {
      const messages = [new AIMessage("Welcome."), "Hello", "I am Ana", new AIMessage("Hi."), new AIMessage("Yes?")];
      await cell.turn(cell.agent(), { messages: [...messages, "Pay"] }, [call("pay", { cents: 45 }), "Paid."]);
      expect(cell.wire).toMatch(/Welcome.*Hello.*I am Ana.*Hi\..*Yes\?.*Receipt 45/);
    },
  },
  {
    name: "empty and blank text from the user, a tool and the model",
    async check(cell) {
      const agent = cell.agent({ tools: [returning("")] });
      await cell.run(agent, "", [
        { text: "\n\n", ...call("look") },
        { text: "", reasoning: undefined },
      ]);
      await cell.run(agent, " \n", [{ text: " " }]);
      await cell.goOn(agent);
    },
  },
  {
    name: "text that was cut inside a character",
    async check(cell) {
      const cut = (label: string): string => `${label} 📚`.slice(0, -1);
      const agent = cell.agent({ prompt: cut("Prompt"), tools: [returning(cut("Result")), cell.pay] });
      await cell.turn(agent, cut("Question"), [call("look"), call("pay", { cents: 1, note: cut("Note") }), "Done."]);
      for (const label of ["Prompt", "Question", "Result", "Note"]) expect(cell.wire).toContain(label);
      await cell.goOn(agent);
    },
  },
];
