import { describe, expect, it } from "vitest";
import { CLIENTS, invokeListened, pay, server } from "../../fixtures/clients.ts";

const WAYS = { whole: (model, input) => model.invoke(input), streamed: invokeListened };
const REFUSALS = { chat: "content_filter", responses: "content_filter", anthropic: "refusal" };
const toolCalls = ["a", "b"].map((id) => ({ id, name: "pay", args: { cents: 45 } }));

describe.each(CLIENTS)("$name", ({ model, api }) => {
  describe.each(Object.entries(WAYS))("%s", (_, ask) => {
    it("gives no call of a refused reply, and can be sent that reply later", async () => {
      server.script([{ toolCalls, finish: REFUSALS[api] }, "Hello."]);
      const reply = await ask(model.bindTools([pay]), "Pay");
      expect([reply.tool_calls, reply.invalid_tool_calls]).toEqual([[], []]);
      expect(reply.response_metadata.raw_finish_reason).toBe(REFUSALS[api]);
      expect((await ask(model.bindTools([pay]), ["Pay", reply, "Hello?"])).text).toBe("Hello.");
    });

    it("makes every call of a cut-off reply invalid", async () => {
      server.script([{ toolCalls, cutOff: true }]);
      const reply = await ask(model.bindTools([pay]), "Pay");
      expect([reply.tool_calls, reply.invalid_tool_calls.map(({ id }) => id)]).toEqual([[], ["a", "b"]]);
    });
  });
});

describe.each(CLIENTS.filter(({ api }) => api === "chat"))("$name", ({ model }) => {
  it.each(Object.entries(WAYS))("throws a retryable error for a %s reply that ends in an error", async (_, ask) => {
    server.script([{ text: "The refund is 4", toolCalls, finish: "error" }]);
    const failure = await ask(model.withConfig({ maxRetries: 0 }), "Pay").catch((error) => error);
    expect(failure).toMatchObject({ name: "ModelCallError", retryable: true });
  });
});
