import { createAgent, humanInTheLoopMiddleware, MemorySaver, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, it } from "vitest";
import * as z from "zod";
import { traced } from "../fixtures/traced.ts";
import { interruptsOf } from "../model/steps.ts";
import { type Review, reviewsIn } from "./approvals.ts";

async function reviewOf(text: string): Promise<Review | undefined> {
  const agent = createAgent({
    model: scriptedModel([{ tool_calls: [{ name: "post", args: { text } }] }]),
    tools: [tool(() => "Posted", { name: "post", schema: z.object({ text: z.string() }) })],
    middleware: [humanInTheLoopMiddleware({ interruptOn: { post: { allowedDecisions: ["edit", "respond"] } } })],
    checkpointer: new MemorySaver(),
  });
  const { config, view } = traced(agent);
  await agent.invoke({ messages: "Post it" }, config);
  const { last } = view();
  return last && interruptsOf(last).flatMap(reviewsIn)[0];
}

it("offers the decisions that the middleware allows, and does not repeat the arguments in the description", async () => {
  expect(await reviewOf("Hello")).toMatchObject({
    allowed: ["edit", "respond"],
    description: "Tool execution requires approval",
  });
});

it("offers no edit of arguments that the trace has shortened", async () => {
  expect((await reviewOf("x".repeat(30_000)))?.allowed).toEqual(["respond"]);
});
