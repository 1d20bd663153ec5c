import type { Loose } from "@pawl/base";
import { Command, getPreviousNodes, isCommand, type Runtime, START } from "@pawl/graph";
import type { ToolNode } from "@pawl/tools";
import type { LoopState } from "../options.ts";
import { afterReply, type Routes } from "../routes.ts";
import { Draft } from "./draft.ts";
import { type Hook, hooksOf, runHooks } from "./hooks.ts";
import { ModelCall, type ModelCallParts } from "./model-call.ts";
import { savedStep } from "./saved-step.ts";
import type { JumpTarget } from "./types.ts";

type Node = (state: LoopState, runtime: Runtime) => Promise<unknown>;

/** Runs the `afterAgent` hooks if the agent is about to end. One of them may send it back. */
async function conclude(next: JumpTarget, hooks: readonly Hook[], draft: Draft, runtime: Runtime): Promise<JumpTarget> {
  return next === "end" ? ((await runHooks(hooks, draft, runtime)) ?? next) : next;
}

/** The `agent` node with middleware or a response format. Every hook runs inside it, and so costs no step. */
export function hookedModelNode(parts: ModelCallParts, routes: Routes): Node {
  const { middleware, format } = parts;
  const call = new ModelCall(parts);
  const beforeAgent = hooksOf(middleware, "beforeAgent");
  const beforeModel = hooksOf(middleware, "beforeModel");
  const afterModel = hooksOf(middleware, "afterModel");
  const afterAgent = hooksOf(middleware, "afterAgent");
  const mayPauseLater = afterModel.length + afterAgent.length > 0;

  async function takeTurn(draft: Draft, runtime: Runtime): Promise<JumpTarget | undefined> {
    for (const hooks of getPreviousNodes().includes(START) ? [beforeAgent, beforeModel] : [beforeModel]) {
      const jump = hooks.length > 0 ? await runHooks(hooks, draft, runtime) : undefined;
      if (jump === "tools" || jump === "end") return jump;
    }
    const state = await draft.state();
    const updates = await (mayPauseLater
      ? savedStep("model")(() => call.run(state, runtime))
      : call.run(state, runtime));
    for (const update of updates) draft.addCommand(update);
    if (state.llmInputMessages?.length) draft.add({ llmInputMessages: [] });
    const jump = afterModel.length > 0 ? await runHooks(afterModel, draft, runtime) : undefined;
    if (format && jump !== "end" && jump !== "model") draft.add(await format.read((await draft.state()).messages));
    return jump;
  }

  return async (state, runtime) => {
    const draft = new Draft(state);
    // An earlier answer must not pass for this turn's.
    if (format && state.structuredResponse !== undefined) draft.add({ structuredResponse: undefined });
    let next = await takeTurn(draft, runtime);
    if (afterAgent.length > 0)
      next = await conclude(next ?? afterReply(await draft.state()), afterAgent, draft, runtime);
    routes.jump(runtime, next);
    const updates = await draft.updates();
    return updates.length === 1 ? updates[0] : updates;
  };
}

/** The `tools` node. A turn can end there, so it runs the `afterAgent` hooks when there are any. */
export function hookedToolNode(node: ToolNode, { middleware }: ModelCallParts, routes: Routes): ToolNode | object {
  const afterAgent = hooksOf(middleware, "afterAgent");
  if (afterAgent.length === 0 || !routes.mayEndAfterTools) return node;
  const invoke: Node = async (state, runtime) => {
    const output = await node.invoke(state, runtime);
    const writes: (Loose | Command)[] = [output].flat();
    const commands = writes.filter(isCommand);
    if (commands.some(({ graph }) => graph !== undefined)) return output;
    const draft = new Draft(state);
    for (const write of writes) {
      if (isCommand(write)) draft.addCommand(write);
      else draft.add(write);
    }
    if (routes.afterTools(await draft.state()) !== "end") return output;
    routes.jump(runtime, await conclude("end", afterAgent, draft, runtime));
    return [...(await draft.updates()), new Command({ goto: commands.flatMap(({ goto }) => goto) })];
  };
  return { invoke, runsToolCalls: true };
}
