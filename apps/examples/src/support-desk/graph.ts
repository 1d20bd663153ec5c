import { createAgent, createHandoffTool, createSwarm, modelCallLimitMiddleware, toolRetryMiddleware } from "pawl";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";
import { frontDeskScript, refundsScript } from "./script.ts";
import type { Shop } from "./shop.ts";
import { Context, memoryTools, Resolution, shopTools } from "./tools.ts";

/**
 * Two agents that pass a customer between them, to compile with a checkpointer and a store. Without the name of a
 * real `model`, scripts stand in.
 */
export function supportDesk(shop: Shop, model?: string) {
  const { listOrders, refund } = shopTools(shop);
  const middleware = [modelCallLimitMiddleware({ runLimit: 8 }), toolRetryMiddleware({ tools: ["list_orders"] })];

  const frontDesk = createAgent({
    name: "front_desk",
    model: model ?? scriptedModel(frontDeskScript, { record: false }),
    systemPrompt:
      "You work at a shop's support desk. Look up orders and memories before you answer, and save what the " +
      "customer asks you to remember. Transfer requests for refunds.",
    tools: [listOrders, ...memoryTools, createHandoffTool({ agentName: "refunds" })],
    contextSchema: Context,
    middleware,
  });

  const refunds = createAgent({
    name: "refunds",
    model: model ?? scriptedModel(refundsScript, { record: false }),
    systemPrompt:
      "You handle a shop's refunds. Look up the orders, ask for one refund for each, and report what came of them. " +
      "Transfer anything else to the front desk.",
    tools: [listOrders, refund, createHandoffTool({ agentName: "front_desk" })],
    responseFormat: Resolution,
    contextSchema: Context,
    middleware,
  });

  return createSwarm({
    agents: [frontDesk, refunds],
    defaultActiveAgent: "front_desk",
    stateSchema: z.object({ structuredResponse: Resolution.optional() }),
    contextSchema: Context,
  });
}
