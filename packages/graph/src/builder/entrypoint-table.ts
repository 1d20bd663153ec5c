import { ENTRYPOINT_KEYS, entrypointUpdate } from "../checkpoint/entrypoint-state.ts";
import { END, START } from "../constants.ts";
import { Command } from "../node/command.ts";
import { Annotation } from "../state/annotation.ts";
import { thaw } from "../state/freeze.ts";
import type { Action, GraphTable, NodeSpec } from "../table/graph-table.ts";
import { type CompileOptions, compile } from "./compile.ts";

const { input, output, previous } = ENTRYPOINT_KEYS;

/** A graph of one node that runs `code` on the run's input, and whose output is what that returns. */
export function entrypointTable(
  code: Action,
  options: CompileOptions & { name: string },
  policies: Pick<NodeSpec, "timeout"> = {},
): GraphTable {
  const { name } = options;
  // No other task shares the input, so the function may change its copy.
  const action: Action = async (given, runtime) => {
    const result = await code(thaw(given), runtime);
    return result instanceof Command && result.graph !== undefined ? result : entrypointUpdate(result);
  };
  const table = compile(
    {
      state: Annotation.Root({ [input]: Annotation, [output]: Annotation, [previous]: Annotation }),
      input: Annotation.Root({ [input]: Annotation }),
      output: Annotation.Root({ [output]: Annotation }),
      context: undefined,
      nodes: new Map([[name, { name, action, ends: [], subgraphs: [], runsInReplay: true, ...policies }]]),
      edges: [
        { sources: [START], target: name },
        { sources: [name], target: END },
      ],
      routers: [],
      defaults: {},
    },
    options,
  );
  return { ...table, entrypoint: name, valueKey: output };
}
