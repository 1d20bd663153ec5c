import type { Loose } from "@pawl/base";
import { Command, getConfig, getPreviousNodes, type Runtime, START, takeSteering } from "@pawl/graph";
import type { BaseMessage } from "@pawl/messages";
import type { JumpTarget } from "../middleware/types.ts";
import { Draft, withMessageIds } from "./draft.ts";
import { isReplyHeld, withFinalReplies } from "./held-reply.ts";
import { hooksOf, runHooks } from "./hooks.ts";
import type { LoopState } from "./loop-state.ts";
import { ModelCall, type ModelCallParts } from "./model-call.ts";
import { mayRestart, namedTask } from "./named-task.ts";
import type { PrivateState } from "./private-state.ts";
import { afterReply, isPausedTurn, type Routes } from "./routes.ts";

/** What an agent's nodes are made from. */
export interface LoopParts extends ModelCallParts {
  readonly routes: Routes;
  readonly stateKeys: readonly string[];
  /** Only for a member of a team. */
  readonly privateState: PrivateState | undefined;
}

/** A node of an agent. */
export type LoopNode = (state: LoopState, runtime: Runtime) => Promise<unknown>;

/** The `agent` node: one model call and the hooks around it, which therefore cost no step. */
export function modelNode(parts: LoopParts): LoopNode {
  const { middleware, format, routes, stateKeys, privateState } = parts;
  const call = new ModelCall(parts);
  const beforeAgent = hooksOf(middleware, "beforeAgent");
  const beforeModel = hooksOf(middleware, "beforeModel");
  const afterModel = hooksOf(middleware, "afterModel");
  const afterAgent = hooksOf(middleware, "afterAgent");
  const preparesState =
    beforeAgent.length + beforeModel.length > 0 || format !== undefined || privateState !== undefined;
  const hasLaterHooks = afterModel.length + afterAgent.length > 0;
  const mayHold = middleware.some(({ holdReply }) => holdReply);
  // Wrappers always run within the task, so that what they save does not depend on which hooks there are.
  const isTask = hasLaterHooks || middleware.some(({ wrapModelCall }) => wrapModelCall);

  /** All that comes before the model call. Gives a target if a hook jumps past that call. */
  async function prepare(state: LoopState, draft: Draft): Promise<JumpTarget | undefined> {
    if (privateState) draft.add(privateState.restore(state));
    // Clear the previous structured response, so that it is not mistaken for this call's.
    if (format && state.structuredResponse !== undefined) draft.add({ structuredResponse: undefined });
    for (const hooks of getPreviousNodes().includes(START) ? [beforeAgent, beforeModel] : [beforeModel]) {
      const jump = await runHooks(hooks, draft);
      if (jump === "tools" || jump === "end") return jump;
    }
    return undefined;
  }

  /** Runs the model call as a task, so that a later hook that interrupts sees the same reply on resume. */
  async function savedCall(state: LoopState, held: boolean): Promise<Loose[]> {
    let fresh: Loose[] | undefined;
    const run = async (): Promise<Command[]> => {
      fresh = (await call.run(state, getConfig(), held)).map(withMessageIds);
      return hasLaterHooks ? fresh.map((update) => new Command({ update })) : [];
    };
    const saved = await namedTask("model", run, hasLaterHooks);
    // A wrapper that has since been removed may have written a key of its own.
    const isKnown = ([key]: [string, unknown]): boolean => stateKeys.includes(key);
    return fresh ?? saved.map(({ update = {} }) => Object.fromEntries(Object.entries(update).filter(isKnown)));
  }

  return async (given, runtime) => {
    const draft = new Draft(given);
    const steering = takeSteering<BaseMessage>();
    const steered = steering instanceof Promise ? await steering : steering;
    if (steered.length > 0) {
      // A `preModelHook` chose the model's input before the steered messages arrived, so append them.
      const chosen = given.llmInputMessages?.length
        ? { llmInputMessages: [...given.llmInputMessages, ...steered] }
        : {};
      draft.add({ messages: [...steered], ...chosen });
    }
    const held = mayHold && (await isReplyHeld(middleware, runtime));
    let jump = preparesState ? await prepare(given, draft) : undefined;
    if (jump === undefined) {
      const state = preparesState || steered.length > 0 ? await draft.state() : given;
      const called = isTask && mayRestart(runtime) ? savedCall(state, held) : call.run(state, runtime, held);
      const made = await called;
      for (const update of made) draft.add(update);
      // Cleared once used, or a hook that sets it only now and then would leave the model a stale history.
      if (state.llmInputMessages?.length) draft.add({ llmInputMessages: [] });
      if (afterModel.length > 0) jump = await runHooks(afterModel, draft);
      if (made.some(isPausedTurn)) jump ??= "model";
      if (format && jump !== "end" && jump !== "model") draft.add(await format.read((await draft.state()).messages));
    }
    if (afterAgent.length > 0 && (jump ?? afterReply(await draft.state())) === "end") {
      jump = (await runHooks(afterAgent, draft)) ?? "end";
    }
    if (privateState) draft.add(privateState.save(await draft.state()));
    const pending = draft.updates();
    let updates = Array.isArray(pending) ? pending : await pending;
    if (held) updates = withFinalReplies(updates, given.messages, (await draft.state()).messages);
    if (jump !== undefined) return [...updates, routes.jump(jump)];
    return updates.length === 1 ? updates[0] : updates;
  };
}
