import { expect, test } from "vitest";
import { z } from "zod";
import { toStrictSchema, withoutFillerNulls } from "./strict-schema.ts";

const openai = { library: "ai-sdk", provider: "openai", vendor: "openai", responses: false, modelId: "gpt-5" } as const;
const closed = { additionalProperties: false };

test("a null is kept or dropped as the branch of the union that it is in says", () => {
  const step = z.discriminatedUnion("op", [
    z.object({ op: z.literal("create"), due: z.string().optional() }),
    z.object({ op: z.literal("update"), due: z.string().nullable() }),
  ]);
  const steps = ["create", "update"].map((op) => ({ op, due: null }));
  expect(withoutFillerNulls({ steps }, z.toJSONSchema(z.object({ steps: z.array(step) })))).toEqual({
    steps: [{ op: "create" }, { op: "update", due: null }],
  });
});

test.each(["draft-7", "draft-2020-12"] as const)(
  "an object in a tuple of %s is made strict and read back",
  (target) => {
    const schema = z.toJSONSchema(z.object({ pair: z.tuple([z.number(), z.object({ o: z.string().optional() })]) }), {
      target,
    });
    expect(JSON.stringify(toStrictSchema(schema, openai, "t"))).toContain('"required":["o"]');
    expect(withoutFillerNulls({ pair: [1, { o: null }] }, schema)).toEqual({ pair: [1, {}] });
  },
);

test("an intersection is closed as one object", () => {
  const part = (name: string) => ({ type: "object", properties: { [name]: { type: "string" } }, required: [name] });
  expect(toStrictSchema({ allOf: [part("a"), part("b")] }, openai, "t")).toEqual({
    type: "object",
    properties: { a: { type: "string" }, b: { type: "string" } },
    required: ["a", "b"],
    ...closed,
  });
});
