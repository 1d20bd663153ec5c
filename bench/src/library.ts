import type * as Pawl from "pawl";
import type * as Zod from "zod";
import type { countingModel } from "./counting.ts";

/** A scripted model's reply, worked out from the messages so far. */
export type Script = (messages: Pawl.BaseMessage[]) => { content: string; tool_calls?: Pawl.ToolCall[] };

/** What a program needs of either runtime. LangGraph.js is given Pawl's types, so a program is written once. */
export type Library = Imports & {
  scripted(script: Script): Pawl.ChatModel;
  fromProvider(model: typeof countingModel): Pawl.ChatModel;
};

type Imports = typeof Pawl & { z: typeof Zod };

/** An entry of Pawl's built package. */
export const built = (entry: string): Promise<unknown> =>
  import(new URL(`../../dist/${entry}.js`, import.meta.url).href);

/** The imports of a program that has a graph, a tool and an agent, on Pawl's built package. */
export async function importPawl(): Promise<Imports> {
  const [pawl, z] = await Promise.all([built("index"), import("zod")]);
  return { ...(pawl as typeof Pawl), z };
}

/** The imports of the same program on LangGraph.js. */
export async function importLangGraph(): Promise<Imports> {
  const [graph, { createReactAgent }, { tool }, z] = await Promise.all([
    import("@langchain/langgraph"),
    import("@langchain/langgraph/prebuilt"),
    import("@langchain/core/tools"),
    import("zod"),
  ]);
  return { ...graph, createReactAgent, tool, z } as unknown as Imports;
}

export async function loadPawl(): Promise<Library> {
  const { scriptedModel } = (await built("testing")) as typeof import("pawl/testing");
  const pawl = await importPawl();
  return {
    ...pawl,
    scripted: (script) => scriptedModel(script, { record: false }),
    fromProvider: (model) => pawl.chatModel(model as never),
  };
}

export async function loadLangGraph(): Promise<Library> {
  const { ScriptedChatModel } = await import("./langchain-model.ts");
  const { ProviderChatModel } = await import("./langchain-bridge.ts");
  return {
    ...(await importLangGraph()),
    scripted: (script) => new ScriptedChatModel(script) as unknown as Pawl.ChatModel,
    fromProvider: (model) => new ProviderChatModel(model) as unknown as Pawl.ChatModel,
  };
}
