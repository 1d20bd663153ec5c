import { AIMessage, HumanMessage, ToolMessage } from "@pawl/messages";

/** Values that JSON, SQLite or PostgreSQL would change or refuse. */
export function awkwardValues(): Record<string, unknown> {
  return {
    bigint: -(10n ** 30n),
    date: new Date("2024-02-29T12:00:00.123Z"),
    numbers: [Number.NaN, -0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, 5e-324, 0.1 + 0.2],
    missing: { field: undefined, list: [undefined, null] },
    bytes: [new Uint8Array([0, 255]), Buffer.from("hi"), new Float64Array([1.5]), new BigInt64Array([-1n])],
    collections: [new Map<unknown, unknown>([[{ id: 1 }, new Set([1n])]]), new Set(["b", "a"])],
    pattern: /a\/b/giu,
    url: new URL("https://example.com/a?b=c#d"),
    error: Object.assign(new RangeError("too far", { cause: new Error("why") }), { code: 7 }),
    text: ["a\0b", "\ud83d", "\udc00\ud83d", "😀", "\u2028'\"\\"],
    keys: JSON.parse('{"__proto__":{"admin":true},"constructor":1,"a\\u0000":2,"":3}'),
    bare: Object.assign(Object.create(null), { $Date: 1 }),
    lookAlikes: [
      { $Date: 0 },
      { $plain: { $bigint: "1" } },
      { $ai: ["x", null] },
      '{"$undefined":0}',
      { lc: 1, id: ["x"] },
    ],
    messages: [
      new HumanMessage({ content: "hi", id: "1", name: "ada" }),
      new AIMessage({ content: "", tool_calls: [{ id: "c", name: "pay", args: { at: new Date(0) } }] }),
      new ToolMessage({ content: "paid", tool_call_id: "c", status: "success", artifact: {} }),
    ],
  };
}
