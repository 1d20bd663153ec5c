import type * as Pawl from "pawl";
import type * as Zod from "zod";

/** A scripted model's reply, worked out from the messages so far. */
export type Script = (messages: Pawl.BaseMessage[]) => { content: string; tool_calls?: Pawl.ToolCall[] };

/** What a program needs of either runtime. LangGraph.js is given Pawl's types, so a program is written once. */
export type Library = typeof Pawl & { z: typeof Zod; scripted(script: Script): Pawl.ChatModel };

/** An entry of Pawl's built package. */
export const built = (entry: string): Promise<unknown> =>
  import(new URL(`../../dist/${entry}.js`, import.meta.url).href);

/** The imports of a program that has a graph, a tool and an agent, on Pawl's built package. */
export async function importPawl(): Promise<Omit<Library, "scripted">> {
  const [pawl, z] = await Promise.all([built("index"), import("zod")]);
  return { ...(pawl as typeof Pawl), z };
}

/** The imports of the same program on LangGraph.js. */
export async function importLangGraph(): Promise<Omit<Library, "scripted">> {
  const [graph, { createReactAgent }, { tool }, z] = await Promise.all([
    import("@langchain/langgraph"),
    import("@langchain/langgraph/prebuilt"),
    import("@langchain/core/tools"),
    import("zod"),
  ]);
  return { ...graph, createReactAgent, tool, z } as unknown as Library;
}

export async function loadPawl(): Promise<Library> {
  const { scriptedModel } = (await built("testing")) as typeof import("pawl/testing");
  return { ...(await importPawl()), scripted: (script) => scriptedModel(script, { record: false }) };
}

export async function loadLangGraph(): Promise<Library> {
  const { ScriptedChatModel } = await import("./langchain-model.ts");
  const scripted = (script: Script) => new ScriptedChatModel(script) as unknown as Pawl.ChatModel;
  return { ...(await importLangGraph()), scripted };
}
