import { type Case, onBoth, type Program } from "../case.ts";
import { concat, doubledSum, fanOut, range, sum } from "../fan-out.ts";
import type { Library } from "../library.ts";

function atSize(size: number): Case[] {
  const common = { per: "task", units: size, expected: doubledSum(size), large: true };
  const withDraft = (library: Library): Program =>
    fanOut(
      library,
      size,
      library.draftReducer<number[]>((list, more) => void list.push(...more)),
    );
  const concatAlone = async () => sum(range(size).reduce<number[]>((list, item) => concat(list, [item * 2]), []));
  return [
    // LangGraph.js has no draftReducer.
    { ...common, name: `scale/draftReducer/${size}`, sides: { pawl: onBoth(withDraft).pawl } },
    {
      ...common,
      name: `scale/concat/${size}`,
      sides: { ...onBoth((library) => fanOut(library, size, concat)), floor: async () => concatAlone },
    },
  ];
}

export const cases: Case[] = [10_000, 100_000].flatMap(atSize);
