import {
  Annotation,
  type BaseMessage,
  createReactAgent,
  MessagesAnnotation,
  MessagesValue,
  MessagesZodState,
  StateSchema,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { expectTypeOf } from "vitest";
import * as z from "zod";

const llm = scriptedModel([]);
const base = { llm, tools: [] };

const withZod = createReactAgent({ ...base, stateSchema: MessagesZodState.extend({ loans: z.number() }) });
const withSchema = createReactAgent({
  ...base,
  stateSchema: new StateSchema({ messages: MessagesValue, loans: z.number() }),
});
const withAnnotation = createReactAgent({
  ...base,
  stateSchema: Annotation.Root({ ...MessagesAnnotation.spec, loans: Annotation<number> }),
});

type Result = { messages: BaseMessage[]; loans: number };
expectTypeOf(withZod.invoke({ messages: "hi", loans: 1 })).resolves.toExtend<Result>();
expectTypeOf(withSchema.invoke({ messages: "hi", loans: 1 })).resolves.toExtend<Result>();
expectTypeOf(withAnnotation.invoke({ messages: "hi", loans: 1 })).resolves.toExtend<Result>();
// @ts-expect-error: loans is a number
withZod.invoke({ loans: "1" });
// @ts-expect-error: loans is a number
withSchema.invoke({ loans: "1" });
// @ts-expect-error: the state has no such key
withAnnotation.invoke({ lonas: 1 });
// @ts-expect-error: the default state holds only messages
(await createReactAgent(base).invoke({ messages: "hi" })).loans;

const typed = createReactAgent({
  tools: [{ type: "web_search_preview" }],
  stateSchema: new StateSchema({ loans: z.number() }),
  contextSchema: z.object({ branch: z.string() }),
  model(state, { context }) {
    expectTypeOf(state.loans).toEqualTypeOf<number>();
    expectTypeOf(context.branch).toEqualTypeOf<string>();
    return llm;
  },
  // @ts-expect-error: the state has no such key
  prompt: (state) => [state.fines, ...state.messages],
  preModelHook: ({ messages }) => ({ llmInputMessages: messages.slice(-2) }),
  // @ts-expect-error: loans is a number
  postModelHook: () => ({ loans: "many" }),
});
// @ts-expect-error: branch is a string
typed.invoke({ messages: "hi" }, { context: { branch: 1 } });

// @ts-expect-error: an agent needs a model
createReactAgent({ tools: [] });
// @ts-expect-error: an agent has no such node
createReactAgent({ ...base, interruptBefore: ["tool"] });
// @ts-expect-error: the option is not supported
createReactAgent({ llm, tools: [], includeAgentName: "inline" });
