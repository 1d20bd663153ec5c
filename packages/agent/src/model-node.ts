import type { Runtime } from "@pawl/graph";
import { type AIMessage, type BaseMessage, copyMessage } from "@pawl/messages";
import { type ChooseOffer, type Offer, refuseUnoffered } from "./offer.ts";
import type { LoopState } from "./options.ts";
import type { RenderPrompt } from "./prompt.ts";

async function callModel({ model, only }: Offer, messages: BaseMessage[]): Promise<AIMessage> {
  const reply = await model.invoke(messages);
  return only ? refuseUnoffered(reply, only) : reply;
}

/** The `agent` node: picks the model, renders the prompt and adds the reply to the history. */
export function modelNode(
  choose: ChooseOffer,
  render: RenderPrompt,
  name: string | undefined,
): (state: LoopState, runtime: Runtime) => Promise<LoopState> {
  return async (state, runtime) => {
    const offer = await choose(state, runtime);
    const replacement = state.llmInputMessages?.length ? state.llmInputMessages : undefined;
    const messages = await render(replacement ? { ...state, messages: replacement } : state, runtime);
    const reply = await callModel(offer, messages);
    const update = { messages: [name === undefined ? reply : copyMessage(reply, { name })] };
    // Cleared once used, or a hook that sets it only now and then would leave the model a stale history.
    return replacement ? { ...update, llmInputMessages: [] } : update;
  };
}
