// Types are as strict on both sides: each of these mistakes must still be an error. This program is only compiled.
import { Annotation, type LangGraphRunnableConfig, type MemorySaver, START, StateGraph } from "@langchain/langgraph";
import type { HumanInterrupt } from "@langchain/langgraph/prebuilt";
import type { BaseCheckpointSaver } from "@langchain/langgraph-checkpoint";
import { PostgresStore } from "@langchain/langgraph-checkpoint-postgres/store";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { createDeepAgent } from "deepagents";
import { type BaseMessage, createAgent } from "langchain";
import { z } from "zod";

export async function mistakes(
  saver: MemorySaver,
  config: LangGraphRunnableConfig,
  asked: HumanInterrupt,
): Promise<unknown[]> {
  const builder = new StateGraph(Annotation.Root({ count: Annotation<number> })).addNode("a", () => ({ count: 1 }));
  // @ts-expect-error: there is no such node
  builder.addEdge(START, "b");
  const savers: BaseCheckpointSaver[] = [saver, SqliteSaver.fromConnString(":memory:")];
  const graph = builder.compile({ checkpointer: savers[0], store: PostgresStore.fromConnString("") });
  // @ts-expect-error: the count is a number
  const count: string = (await graph.invoke({}, config)).count;
  const agent = createAgent({ model: "", responseFormat: z.object({ degrees: z.number() }) });
  // @ts-expect-error: the degrees are a number
  const degrees: string = (await agent.invoke({ messages: [] })).structuredResponse.degrees;
  const messages: BaseMessage[] = (await createDeepAgent({}).invoke({ messages: [] })).messages;
  // @ts-expect-error: a saver is read by a config
  await savers[1]?.getTuple("thread");
  // @ts-expect-error: there is no such field
  return [count, degrees, messages, asked.question];
}
