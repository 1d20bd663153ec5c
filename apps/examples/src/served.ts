import { folderAgent, modelName } from "./folder-agent/graph.ts";
import { orderV1, orderV2 } from "./order/graph.ts";
import { supportDesk } from "./support-desk/graph.ts";
import { Shop } from "./support-desk/shop.ts";

/** The agent as `npm run dev` serves it: a chat about the current folder, unless a run's context names another. */
export const agent: typeof folderAgent = folderAgent.withConfig({
  context: { folder: process.cwd() },
  recursionLimit: 60,
});

/** The support desk of a sample shop. The server gives it a checkpointer and a store. */
export const desk = supportDesk(new Shop(), modelName).compile({
  description:
    `A shop's support desk, on ${modelName ?? "a scripted model"}. ` +
    'Try "What did I order?", "Remember that I prefer email" or "Refund 1041, 1042 and 1043".',
});

/** Change this to 2 while an order waits. `npm run dev` reloads, and the order goes on in the new version. */
const ORDER_VERSION: number = 1;

/** An order that waits for a signal, an approval and a time. */
export const order = ORDER_VERSION === 1 ? orderV1() : orderV2();
