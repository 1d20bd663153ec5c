import { afterAll, describe, expect, it } from "vitest";
import { type RealClient, realClients } from "../clients.fixture.ts";
import { ENDPOINTS, type Json, startModelServer } from "../index.ts";

const server = await startModelServer();
afterAll(() => server.close());

const prompt = [{ role: "user", content: [{ type: "text", text: "Pay" }] }];

/** What the client itself makes of a reply, without Pawl: the parts of an AI SDK model, or a LangChain message. */
async function read({ model, options }: RealClient, streamed: boolean): Promise<Json> {
  const pieces: Json[] = [];
  if (!streamed) return model.doGenerate ? model.doGenerate({ prompt, ...options }) : model.invoke("Pay");
  const stream = model.doStream ? (await model.doStream({ prompt, ...options })).stream : await model.stream("Pay");
  for await (const piece of stream) pieces.push(piece);
  return model.doStream ? { content: pieces } : pieces.reduce((all, chunk) => all.concat(chunk));
}

/** The text of the reply's parts of one type, or of their deltas. */
const textOf = ({ content }: Json, type: string): string =>
  content.map((part: Json) => ({ [type]: part.text, [`${type}-delta`]: part.delta })[part.type] ?? "").join("");

describe.each(realClients(server))("$name", (client) => {
  describe.each([false, true])("streamed: %s", (streamed) => {
    it("reads the text, reasoning and call of a reply", async () => {
      const toolCalls = [{ name: "pay", args: { cents: 4500 } }];
      server.script([{ reasoning: "Hm.", text: "Paying now.", toolCalls }]);
      const reply = await read(client, streamed);
      const reasons = client.endpoint !== "openai-chat";
      if (client.model.doStream) {
        const call = reply.content.find((part: Json) => part.type === "tool-call");
        expect([textOf(reply, "text"), textOf(reply, "reasoning")]).toEqual(["Paying now.", reasons ? "Hm." : ""]);
        expect([{ name: call.toolName, args: JSON.parse(call.input) }]).toEqual(toolCalls);
        expect(reply.content.filter((part: Json) => part.type === "error")).toEqual([]);
      } else {
        expect(reply).toMatchObject({ text: "Paying now.", tool_calls: toolCalls });
        expect(JSON.stringify([reply.content, reply.additional_kwargs]).includes("Hm.")).toBe(reasons);
      }
    });

    it("reads the provider's word for the token limit", async () => {
      const finish = ENDPOINTS[client.endpoint].endings.length;
      server.script([{ text: "Pay", finish }]);
      const reply = await read(client, streamed);
      const ending = reply.finishReason ?? reply.additional_kwargs ?? reply.content.at(-1).finishReason;
      expect(JSON.stringify([ending, reply.response_metadata])).toContain(finish);
    });
  });

  it("reads the message of an HTTP error", async () => {
    server.script([{ status: 400 }]);
    await expect(read(client, false)).rejects.toThrow("scripted 400");
  });
});
