import { CompiledStateGraph } from "@pawl/graph";
import { ToolNode } from "@pawl/tools";

/** The classes of `@langchain/core/runnables`. */
export interface RunnableClasses {
  Runnable: { readonly prototype: object };
  RunnableMap: { from(steps: object): object };
  RunnableSequence: { from(steps: unknown[]): object };
}

let classes: RunnableClasses | undefined;

/** Makes graphs and tool nodes LangChain's runnables. They keep their own methods, and gain such as `pipe`. */
export function useRunnableClasses(given: RunnableClasses): void {
  if (classes !== undefined) return;
  classes = given;
  for (const { prototype } of [CompiledStateGraph, ToolNode]) {
    const fields = { lc_runnable: true, lc_serializable: false, lc_namespace: ["langgraph", "pregel"], lc_kwargs: {} };
    Object.setPrototypeOf(prototype, Object.assign(Object.create(given.Runnable.prototype), fields));
  }
}

/** The classes that the stand-in handed over. */
export const runnables = (): RunnableClasses => classes as RunnableClasses;
