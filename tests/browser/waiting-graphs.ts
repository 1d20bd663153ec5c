import { Annotation, interrupt, START, StateGraph, sleep, waitFor } from "pawl";
import * as z from "zod";

export const HOUR = 3_600_000;

const Order = Annotation.Root({ item: Annotation<string>, note: Annotation<string> });

const billing = new StateGraph(Order)
  .addNode("collect", async () => {
    const schema = z.object({ cents: z.number().int().min(1) });
    return { note: `Paid ${(await waitFor("payment", { schema, timeout: 72.5 * HOUR }))?.cents}` };
  })
  .addNode("rest", () => sleep(5.5 * HOUR).then(() => ({})))
  .addEdge(START, "collect")
  .addEdge("collect", "rest")
  .compile();

/** Waits for a signal within a subgraph, and then sleeps there. */
export const order = new StateGraph(Order).addNode("billing", billing).addEdge(START, "billing").compile();

export const nap = new StateGraph(Order)
  .addNode("doze", () => sleep(2500).then(() => ({ note: "Awake" })))
  .addEdge(START, "doze")
  .compile();

/** Raises two interrupts in turn. The first has a deadline if the context gives `hours`. */
export const shipping = new StateGraph(Order, z.object({ user: z.string(), hours: z.number().optional() }))
  .addNode("ship", ({ item }, { context }) => {
    const deadline = context?.hours ? { timeout: context.hours * HOUR, defaultAnswer: { boxes: 0 } } : {};
    const responseSchema = z.object({ boxes: z.number().refine((boxes) => boxes !== 13, "is unlucky") });
    return { note: `${context?.user} ships ${interrupt(`Ship ${item}?`, { responseSchema, ...deadline }).boxes}` };
  })
  .addNode("wrap", ({ item, note }) => ({ note: `${note}, ${interrupt(`Wrap ${item}?`)}` }))
  .addEdge(START, "ship")
  .addEdge("ship", "wrap")
  .compile();
