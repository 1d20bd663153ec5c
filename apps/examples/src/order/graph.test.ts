import { Command, MemorySaver } from "pawl";
import { testClock } from "pawl/testing";
import { expect, it, onTestFinished } from "vitest";
import { orderV1, orderV2, TIMES } from "./graph.ts";

const thread = { configurable: { thread_id: "order-7" }, onWait: "return" } as const;

function shop() {
  const clock = testClock();
  onTestFinished(() => clock.restore());
  const checkpointer = new MemorySaver();
  return { clock, v1: orderV1(checkpointer), v2: orderV2(checkpointer) };
}

it.each(["payment", "approval", "follow-up"])("an order moves to version 2 while it waits for its %s", async (wait) => {
  const { clock, v1, v2 } = shop();
  await v1.invoke({ item: "tea" }, thread);
  await v1.sendSignal(thread, "payment", { cents: 450 });
  const [{ id }] = (await (wait === "payment" ? v2 : v1).invoke(null, thread)).__interrupt__;
  const asleep = await (wait === "follow-up" ? v1 : v2).invoke(new Command({ resume: { [id]: true } }), thread);
  expect(Date.parse(asleep.__waiting__.wakeAt)).toBe(clock.now() + TIMES.followUp);
  await clock.advance(TIMES.followUp);
  expect(await v2.invoke(null, thread)).toEqual({
    item: "tea",
    status: "followed up",
    paid: { cents: 450, currency: "EUR" },
  });
});

it("an order that nobody pays ends unpaid, and one that nobody approves is refunded", async () => {
  const { clock, v1, v2 } = shop();
  await v1.invoke({ item: "tea" }, thread);
  await clock.advance(TIMES.payment);
  expect((await v2.invoke(null, thread)).status).toBe("unpaid");
  await v2.sendSignal(thread, "payment", { cents: 450 });
  await v2.invoke({ item: "tea" }, thread);
  await clock.advance(TIMES.approval);
  expect((await v2.invoke(null, thread)).status).toBe("refunded");
});
