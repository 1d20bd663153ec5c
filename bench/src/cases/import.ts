import type { Case, Side } from "../case.ts";
import { importLangGraph, importPawl } from "../library.ts";

function importing(load: typeof importPawl): Side {
  return async () => async () => {
    const { StateGraph, createReactAgent, tool, z } = await load();
    return [StateGraph, createReactAgent, tool, z.object].every((value) => typeof value === "function");
  };
}

export const cases: Case[] = [
  {
    name: "import",
    per: "cold import, with zod",
    units: 1,
    expected: true,
    cold: true,
    sides: { pawl: importing(importPawl), peer: importing(importLangGraph) },
  },
];
