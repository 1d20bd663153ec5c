import { ChatAnthropic } from "@langchain/anthropic";
import { tool as langChainTool } from "@langchain/core/tools";
import { ChatOpenAI } from "@langchain/openai";
import {
  Command,
  InjectedState,
  InjectedToolCallId,
  type LangGraphRunnableConfig,
  type ToolMessage,
  ToolNode,
  type ToolRuntime,
  tool,
} from "pawl";
import { expectTypeOf } from "vitest";
import * as z from "zod";

const schema = z.object({ days: z.number(), rate: z.number().default(10), id: InjectedToolCallId() });
const call = { type: "tool_call", id: "1", name: "fee", args: { days: 1 } };

const fee = tool(
  async (args) => {
    expectTypeOf(args).toEqualTypeOf<{ days: number; rate: number; id: string }>();
    return args.days * args.rate;
  },
  { name: "fee", schema },
);

expectTypeOf(fee.invoke({ days: 1 })).resolves.toEqualTypeOf<number>();
expectTypeOf(fee.invoke(call)).resolves.toEqualTypeOf<ToolMessage>();
// @ts-expect-error: days is a number
fee.invoke({ days: "one" });
// @ts-expect-error: days is required
fee.invoke({ rate: 1 });
// @ts-expect-error: there is no such argument
fee.invoke({ days: 1, weeks: 1 });
// @ts-expect-error: an injected field is not the caller's to give
fee.invoke({ days: 1, id: "forged" });

// @ts-expect-error: the schema has no such field
tool(({ weeks }) => weeks, { name: "t", schema });
// @ts-expect-error: the function disagrees with the schema
tool((args: { days: string }) => args.days, { name: "t", schema });
// @ts-expect-error: a tool needs a name
tool(() => "", { schema });

tool(({ who }) => expectTypeOf(who).toEqualTypeOf<string>(), {
  name: "t",
  schema: z.object({ who: InjectedState<string>("reader") }),
});

const jump = tool(() => new Command({ goto: "desk" }), { name: "jump", schema });
expectTypeOf(jump.invoke(call)).resolves.toExtend<Command>();

const paired = tool(() => ["2 rows", [1, 2]] as const, { name: "t", schema, responseFormat: "content_and_artifact" });
expectTypeOf(paired.invoke({ days: 1 })).resolves.toEqualTypeOf<"2 rows">();

const json = tool((args: { isbn: string }) => args.isbn, { name: "t", schema: { type: "object" } });
// @ts-expect-error: the annotation types a JSON Schema tool's arguments
json.invoke({ isbn: 1 });

const Context = z.object({ branch: z.string() });
tool((_, config: LangGraphRunnableConfig) => config.configurable?.card, { name: "t", schema });
tool(
  (_, { state, context }: ToolRuntime<{ reader: string }, typeof Context>) => {
    expectTypeOf([state.reader, context.branch]).toEqualTypeOf<string[]>();
    // @ts-expect-error: the context has no such key
    return context.city;
  },
  { name: "t", schema },
);

new ChatOpenAI().bindTools([fee, json]);
new ChatAnthropic().bindTools([fee, json]);
new ToolNode([fee, json, langChainTool(({ n }) => n, { name: "t", schema: z.object({ n: z.number() }) })]);
// @ts-expect-error: a function is not a tool
new ToolNode([() => 1]);
new ToolNode<{ messages: string[] }>([fee]) satisfies ToolNode;
