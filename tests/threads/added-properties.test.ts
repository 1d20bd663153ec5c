import { describe, expect, test } from "vitest";
import { chain, SAVERS, thread } from "./graphs.ts";

describe.each([new Date(0), new Map([[1, 2]]), new Set([1])])("a property added to %o", (value) => {
  const graph = chain({ write: () => ({ data: { at: Object.assign(value, { zone: "CET" }) } }) });

  test("stays in the state", async () => {
    expect((await graph.compile().invoke({})).data.at.zone).toBe("CET");
  });

  test.each(SAVERS)("is refused by %s", async (_, open) => {
    await expect(graph.compile({ checkpointer: await open() }).invoke({}, thread)).rejects.toMatchObject({
      code: "UNSTORABLE_VALUE",
      message: expect.stringContaining('the added property "zone"'),
    });
  });
});
