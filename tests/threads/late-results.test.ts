import { task } from "pawl";
import { describe, expect, test, vi } from "vitest";
import { hurryClock } from "./faults.ts";
import { chain, SAVERS, thread } from "./graphs.ts";

describe.each(SAVERS)("on %s, a result that comes after its run was cancelled and has returned", (_, open) => {
  async function cancelled() {
    const checkpointer = await open();
    const controller = new AbortController();
    let finish: (receipt: string) => void;
    const charge = task("charge", () => {
      hurryClock();
      controller.abort();
      return new Promise((resolve) => (finish = resolve));
    });
    const graph = chain({ pay: async () => ({ data: await charge() }) }).compile({ checkpointer });
    await expect(graph.invoke({}, { ...thread, signal: controller.signal, runId: "first" })).rejects.toThrow();
    const stored = async () => JSON.stringify(await checkpointer.get("t", ""));
    return { checkpointer, graph, stored, finish: () => finish("receipt-7") };
  }

  test("is saved for any process to find, and is rolled back with its run", async () => {
    const { checkpointer, stored, finish } = await cancelled();
    finish();
    await vi.waitFor(async () => expect(await stored()).toContain("receipt-7"), 5000);
    expect(await checkpointer.rollback("t", "first")).toBe(true);
    expect(await checkpointer.get("t", "")).toBeUndefined();
  });

  test("leaves a thread alone that has moved on", async () => {
    const { checkpointer, graph, stored, finish } = await cancelled();
    await graph.updateState(thread, { data: "by hand" }, "pay");
    const before = await stored();
    const get = vi.spyOn(checkpointer, "get");
    finish();
    await vi.waitFor(() => expect(get).toHaveResolved(), 5000);
    expect([await checkpointer.rollback("t", "first"), await stored()]).toEqual([false, before]);
  });
});
