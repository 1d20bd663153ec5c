import { Command, InMemoryStore, MemorySaver } from "pawl";
import { expect, it, vi } from "vitest";
import { supportDesk } from "./graph.ts";
import { Shop } from "./shop.ts";

const approve = { type: "approve" };
const edit = (order: number, cents: number) => ({
  type: "edit",
  editedAction: { name: "refund", args: { order, cents } },
});

function openDesk() {
  const shop = new Shop();
  const desk = supportDesk(shop).compile({ checkpointer: new MemorySaver(), store: new InMemoryStore() });
  let threads = 0;
  function chat(customer: string) {
    const config = { configurable: { thread_id: String(++threads) }, context: { customer } };
    const say = (messages: string) => desk.invoke({ messages }, config);
    return {
      say,
      ask: async (text: string) => (await say(text)).messages.at(-1)?.text,
      /** Asks for refunds, and answers the questions in order. */
      async refund(text: string, ...decisions: object[]) {
        const questions = (await say(text)).__interrupt__ ?? [];
        expect(questions).toHaveLength(decisions.length);
        const resume = Object.fromEntries(questions.map(({ id }, index) => [id, { decisions: [decisions[index]] }]));
        return (await desk.invoke(new Command({ resume }), config)).structuredResponse;
      },
    };
  }
  return { shop, chat, refunded: (customer: string) => shop.orders(customer).map(({ refunded }) => refunded) };
}

it("lists the customer's own orders from the database, and says that its model is scripted", async () => {
  const { shop, chat } = openDesk();
  shop.refund("ben", 2001, 1250, "earlier");
  const answer = await chat("ben").ask("What did I order?");
  expect(answer).toContain("2001: Headphones, $199.00, delivered, $12.50 refunded");
  expect(answer).toContain("I am a scripted model");
  expect(answer).not.toContain("Kettle");
  expect(await chat("nobody").ask("What did I order?")).toContain("You have no orders.");
});

it("remembers across threads, for that customer only", async () => {
  const { chat } = openDesk();
  expect(await chat("ada").ask("Remember that I like green")).toBe("Noted: I like green");
  expect(await chat("ada").ask("Hello")).toContain("You told me: I like green");
  expect(await chat("ben").ask("Hello")).not.toContain("green");
});

it("hands a refund to the other agent, and pays nothing until it is approved", async () => {
  const { chat, refunded } = openDesk();
  const paused = await chat("ada").say("Refund 1041");
  expect(paused.activeAgent).toBe("refunds");
  expect(paused.__interrupt__).toMatchObject([{ value: { actionRequests: [{ args: { order: 1041, cents: 4900 } }] } }]);
  expect(refunded("ada")).toEqual([0, 0, 0]);
});

it("reports what was approved, edited and rejected, and then hands the customer back", async () => {
  const { chat, refunded } = openDesk();
  const ada = chat("ada");
  const reject = { type: "reject", message: "Still in transit" };
  expect(await ada.refund("Refund 1041, 1042 and 1043", approve, edit(1042, 6000), reject)).toEqual({
    refunded: [
      { order: 1041, cents: 4900 },
      { order: 1042, cents: 6000 },
    ],
    declined: [{ order: 1043, reason: "Still in transit" }],
  });
  expect(refunded("ada")).toEqual([4900, 6000, 0]);

  const later = await ada.say("Where do I stand?");
  expect(later.activeAgent).toBe("front_desk");
  expect(later.messages.at(-1)?.text).toContain("Desk lamp, $120.00, delivered, $60.00 refunded");
});

it("refunds only what is left of an order on a later turn", async () => {
  const ada = openDesk().chat("ada");
  await ada.refund("Refund 1041 and 1042", approve, edit(1042, 2000));
  expect(await ada.refund("Refund 1041 and 1042", approve)).toEqual({
    refunded: [{ order: 1042, cents: 10_000 }],
    declined: [{ order: 1041, reason: expect.stringContaining("anything left to refund") }],
  });
});

it("pays neither another customer's order nor more than was paid, whatever is asked or approved", async () => {
  const { chat, refunded } = openDesk();
  const asked = await chat("ada").say("Refund 2001");
  expect(asked.__interrupt__).toBeUndefined();
  expect(asked.structuredResponse).toMatchObject({ refunded: [], declined: [{ order: 2001 }] });

  expect(await chat("ada").refund("Refund 1041 and 1042", edit(1041, 5000), edit(2001, 100))).toEqual({
    refunded: [],
    declined: [
      { order: 1041, reason: expect.stringContaining("Only 4900 cents") },
      { order: 1042, reason: expect.stringContaining("another order") },
    ],
  });
  expect([...refunded("ada"), ...refunded("ben")]).toEqual([0, 0, 0, 0]);
});

it("tries a failed look-up again", async () => {
  const { shop, chat } = openDesk();
  vi.spyOn(shop, "orders").mockImplementationOnce(() => {
    throw new Error("The database is locked");
  });
  expect(await chat("ada").ask("What did I order?")).toContain("1041: Kettle");
});

it("pays once for a key, however often the call is repeated", () => {
  const { shop, refunded } = openDesk();
  for (const key of ["a", "a", "b"]) shop.refund("ada", 1041, 1000, key);
  expect(refunded("ada")).toEqual([2000, 0, 0]);
});
