import { type Checkpointer, type CompiledStateGraph, END, interrupt, START, StateGraph, sleep, waitFor } from "pawl";
import * as z from "zod";

const MINUTE = 60_000;

/** Short enough to watch. A shop would use days. */
export const TIMES = { payment: 10 * MINUTE, approval: 2 * MINUTE, followUp: MINUTE };

const Input = z.object({ item: z.string() });
const Payment = z.object({ cents: z.number().int().positive() });
const Status = z.enum(["unpaid", "paid", "refunded", "shipped", "followed up"]).optional();

const StateV1 = Input.extend({ status: Status, cents: z.number().optional() });
const StateV2 = Input.extend({
  status: Status,
  paid: z.object({ cents: z.number(), currency: z.string() }).optional(),
});

const receivePayment = (): Promise<z.infer<typeof Payment> | undefined> =>
  waitFor("payment", { schema: Payment, timeout: TIMES.payment });

function approve({ item }: z.infer<typeof Input>): { status: "shipped" | "refunded" } {
  const ships = interrupt(`Ship ${item}?`, {
    responseSchema: z.boolean(),
    timeout: TIMES.approval,
    defaultAnswer: false,
  });
  return { status: ships ? "shipped" : "refunded" };
}

async function followUp(): Promise<{ status: "followed up" }> {
  await sleep(TIMES.followUp);
  return { status: "followed up" };
}

const description =
  'Waits for the signal "payment", asks for an approval with a deadline, and follows up a minute later.';

/** An order that waits for its payment, for a person, and then until it is time to follow up. */
export function orderV1(checkpointer?: Checkpointer): CompiledStateGraph {
  return new StateGraph({ state: StateV1, input: Input })
    .addNode("pay", async () => {
      const payment = await receivePayment();
      return payment ? { status: "paid", cents: payment.cents } : { status: "unpaid" };
    })
    .addNode("approve", approve)
    .addNode("followUp", followUp)
    .addEdge(START, "pay")
    .addConditionalEdges("pay", ({ status }) => (status === "paid" ? "approve" : END), ["approve", END])
    .addConditionalEdges("approve", ({ status }) => (status === "shipped" ? "followUp" : END), ["followUp", END])
    .compile({ name: "order", description, checkpointer }) as CompiledStateGraph;
}

/** The next release. Two nodes have new names, and a payment has a currency. Orders that are waiting move over. */
export function orderV2(checkpointer?: Checkpointer): CompiledStateGraph {
  return new StateGraph({ state: StateV2, input: Input })
    .addNode("awaitPayment", async () => {
      const payment = await receivePayment();
      return payment ? { status: "paid", paid: { ...payment, currency: "EUR" } } : { status: "unpaid" };
    })
    .addNode("review", approve)
    .addNode("followUp", followUp)
    .addEdge(START, "awaitPayment")
    .addConditionalEdges("awaitPayment", ({ status }) => (status === "paid" ? "review" : END), ["review", END])
    .addConditionalEdges("review", ({ status }) => (status === "shipped" ? "followUp" : END), ["followUp", END])
    .compile({
      name: "order",
      description,
      checkpointer,
      version: 2,
      migrations: {
        2: {
          nodes: { pay: "awaitPayment", approve: "review" },
          state: ({ cents, ...rest }) => (cents === undefined ? rest : { ...rest, paid: { cents, currency: "EUR" } }),
        },
      },
    }) as CompiledStateGraph;
}
