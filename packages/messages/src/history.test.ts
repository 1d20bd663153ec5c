import * as langchain from "@langchain/core/messages";
import { freezeValue } from "@pawl/graph";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  AIMessage,
  type BaseMessage,
  countTokensApproximately,
  HumanMessage,
  isAIMessage,
  isToolMessage,
  pairToolCalls,
  SystemMessage,
  ToolMessage,
  type TrimMessagesOptions,
  trimMessages,
} from "./index.ts";

/** `h` is a human message, `s` a system message, `A12` asks for calls 1 and 2, and `t1` answers call 1. */
function parse(script: string): BaseMessage[] {
  const messages = script.split(" ").map((word): BaseMessage => {
    if (word[0] === "t") return new ToolMessage(word, word.slice(1));
    if (word[0] !== "A") return word === "s" ? new SystemMessage(word) : new HumanMessage(word);
    return new AIMessage({ content: word, tool_calls: [...word.slice(1)].map((id) => ({ id, name: "f", args: {} })) });
  });
  return freezeValue(messages);
}

/** As `parse` reads it, with `x1` for a cancelled call. */
const show = (messages: readonly BaseMessage[]): string =>
  messages
    .map((message) => (isToolMessage(message) && message.status ? `x${message.tool_call_id}` : message.text))
    .join(" ");

describe("pairToolCalls", () => {
  test.each(["h A12 t1 t2 A", "A12 t2 t1", "A1 t1 A1 t1", "A11 t1 t1"])(
    "returns the sound list %s itself",
    (script) => {
      const messages = parse(script);
      expect(pairToolCalls(messages)).toBe(messages);
    },
  );

  test.each([
    ["A12 t2 h", "A12 x1 t2 h"],
    ["t1 h A t2", "h A"],
    ["A1 h t1", "A1 t1 h"],
    ["A1 t1 t1", "A1 t1"],
    ["A1 h A1 t1 t1", "A1 x1 h A1 t1"],
    ["A1 A2 t1 t2", "A1 t1 A2 t2"],
    ["A12 t1 t1", "A12 t1 x2"],
  ])("repairs %s to %s", (script, repaired) => {
    expect(show(pairToolCalls(parse(script)))).toBe(repaired);
  });

  test("keeps the answer to an invalid call", () => {
    const messages = [
      new AIMessage({ invalid_tool_calls: [{ id: "1", name: "f", args: "{" }] }),
      new ToolMessage("bad", "1"),
    ];
    expect(pairToolCalls(messages)).toBe(messages);
  });

  test("gives a call without an id one that its result shares", () => {
    const paired = pairToolCalls([new AIMessage({ tool_calls: [{ name: "f", args: {} }] }), new ToolMessage("ok", "")]);
    expect(paired).toMatchObject([{ tool_calls: [{ id: "call_0_0" }] }, { tool_call_id: "call_0_0", content: "ok" }]);
  });

  test("leaves every call answered once, directly after its message", () => {
    const scripts = fc.array(fc.constantFrom("h", "A", "A1", "A12", "A11", "t1", "t2", "t3"), { minLength: 1 });
    fc.assert(
      fc.property(scripts, (words) => {
        const paired = pairToolCalls(parse(words.join(" ")));
        let waiting: unknown[] = [];
        for (const message of [...paired, new HumanMessage("end")]) {
          if (isToolMessage(message)) {
            expect(waiting).toContain(message.tool_call_id);
            waiting.splice(waiting.indexOf(message.tool_call_id), 1);
            continue;
          }
          expect(waiting).toEqual([]);
          waiting = isAIMessage(message) ? (message.tool_calls ?? []).map(({ id }) => id) : [];
        }
        expect(pairToolCalls(paired)).toBe(paired);
      }),
      { seed: 3, numRuns: 500 },
    );
  });
});

describe("trimMessages", () => {
  const tokenCounter = (messages: unknown[]): number => messages.length;

  test.each<[string, Omit<TrimMessagesOptions, "tokenCounter">, string]>([
    ["h A12 t1 t2 A", { maxTokens: 3 }, "A"],
    ["h A12 t1 t2 A", { maxTokens: 4 }, "A12 t1 t2 A"],
    ["h A12 t1 t2 A", { maxTokens: 3, strategy: "first" }, "h"],
    ["h A1 h t1 A", { maxTokens: 3 }, "A"],
    ["h A1 t1 A1 t1", { maxTokens: 2 }, "A1 t1"],
    ["h A A1 t1", { maxTokens: 9, endOn: "ai" }, "h A"],
    ["s h A h A", { maxTokens: 4, includeSystem: true, startOn: HumanMessage }, "s h A"],
    ["s h", { maxTokens: 0, includeSystem: true }, "s"],
  ])("trims %s with %j to %s", async (script, options, kept) => {
    expect(show(await trimMessages(parse(script), { ...options, tokenCounter }))).toBe(kept);
  });

  test("agrees with LangChain where there are no tool calls", async () => {
    const type = fc.constantFrom(undefined, "human", "ai");
    const options = fc.oneof(
      fc.record({
        maxTokens: fc.integer({ min: 1, max: 8 }),
        includeSystem: fc.boolean(),
        startOn: fc.constant(undefined),
        endOn: type,
      }),
      fc.record({ maxTokens: fc.nat(8), startOn: type, endOn: type }),
      fc.record({ maxTokens: fc.nat(8), strategy: fc.constant("first" as const), endOn: type }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(fc.constantFrom("human", "ai")), options, async (types, options) => {
        const likes = ["system", "human", "ai", ...types].map((type, n): [string, string] => [type, `${n}`]);
        const theirs = await langchain.trimMessages(likes.map(langchain.coerceMessageLikeToMessage), {
          ...options,
          tokenCounter,
        });
        expect(show(await trimMessages({ ...options, tokenCounter }).invoke(likes))).toBe(show(theirs));
      }),
      { seed: 5, numRuns: 200 },
    );
  });

  test("keeps part of a message when allowed", async () => {
    const options = {
      maxTokens: 6,
      allowPartial: true,
      tokenCounter: { getNumTokens: (text: unknown) => String(text).length },
    };
    const messages = freezeValue([new HumanMessage("a\nb\nc\nd"), new AIMessage("ok")]);
    expect(show(await trimMessages(messages, options))).toBe("c\nd ok");
    expect(show(await trimMessages(messages, { ...options, strategy: "first" }))).toBe("a\nb\nc\n");
  });

  test("counts text and calls approximately", () => {
    expect(countTokensApproximately(parse("hello A1"))).toBe(10);
  });

  test("names an option that is missing or out of place", async () => {
    await expect(trimMessages([], { tokenCounter } as never)).rejects.toMatchObject({ option: "maxTokens" });
    await expect(trimMessages([], { maxTokens: 1 } as never)).rejects.toMatchObject({ option: "tokenCounter" });
    await expect(
      trimMessages([], { maxTokens: 1, tokenCounter, strategy: "first", startOn: "ai" }),
    ).rejects.toMatchObject({ option: "startOn" });
  });
});
