import type { Program } from "./case.ts";
import type { Library } from "./library.ts";

export type ListReducer = (list: number[], more: number[]) => number[];

/** Copies the list at every write, so n writes take time in proportion to n². */
export const concat: ListReducer = (list, more) => list.concat(more);

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Sends each of `size` numbers to a task that doubles it, and gives the sum of what the tasks wrote. */
export function fanOut(library: Library, size: number, reducer: ListReducer): Program {
  const { StateGraph, StateSchema, ReducedValue, Send, START, z } = library;
  const State = new StateSchema({ results: new ReducedValue(z.array(z.number()).default([]), { reducer }) });
  const graph = new StateGraph(State)
    .addNode("double", ({ item }: { item: number }) => ({ results: [item * 2] }))
    .addConditionalEdges(START, () => range(size).map((item) => new Send("double", { item })), ["double"])
    .compile();
  return async () => sum((await graph.invoke({ results: [] })).results);
}

export const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);

/** What `fanOut` must give. */
export const doubledSum = (size: number): number => size * (size - 1);
