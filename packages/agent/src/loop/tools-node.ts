import type { Loose } from "@pawl/base";
import { Command, isCommand } from "@pawl/graph";
import { Draft } from "./draft.ts";
import { hooksOf, runHooks } from "./hooks.ts";
import type { LoopNode, LoopParts } from "./model-node.ts";

/** The `tools` node. A run can end there, so it runs the `afterAgent` hooks when there are any. */
export function toolsNode({ toolset: { node }, middleware, routes, privateState }: LoopParts): object {
  const afterAgent = routes.mayEndAfterTools ? hooksOf(middleware, "afterAgent") : [];
  if (afterAgent.length === 0 && privateState === undefined) return node;

  const invoke: LoopNode = async (state, runtime) => {
    const writes: (Loose | Command)[] = [await node.invoke(state, runtime)].flat();
    const commands = writes.filter(isCommand);
    const draft = new Draft(state);
    for (const write of writes) {
      if (!isCommand(write)) draft.add(write);
      else if (write.graph === undefined) draft.add(write.update);
    }
    const handsOver = commands.some(({ graph }) => graph !== undefined);
    let output = writes;
    if (afterAgent.length > 0 && !handsOver && routes.afterTools(await draft.state()) === "end") {
      const jump = routes.jump((await runHooks(afterAgent, draft)) ?? "end");
      output = [...(await draft.updates()), new Command({ goto: commands.flatMap(({ goto }) => goto) }), jump];
    }
    return privateState ? [...output, privateState.save(await draft.state())] : output;
  };
  return { invoke, runsToolCalls: true, tools: node.tools };
}
