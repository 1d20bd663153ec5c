import { todoListMiddleware, toolRetryMiddleware } from "langchain";
import { createAgent, modelCallLimitMiddleware } from "pawl";
import { expectTypeOf } from "vitest";

const agent = createAgent({
  model: "openai:gpt-4o",
  middleware: [todoListMiddleware(), toolRetryMiddleware(), modelCallLimitMiddleware({ runLimit: 3 })],
});

expectTypeOf((await agent.invoke({ messages: [] })).todos[0]?.content).toEqualTypeOf<string | undefined>();
