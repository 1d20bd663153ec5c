import { defined, type Fields, fieldsOf, PawlError, stringOf } from "@pawl/base";
import type { TaskScope } from "@pawl/graph";
import type { BaseMessage } from "@pawl/messages";
import { SentCall, toToolSpecs } from "@pawl/models";

/** The request of a LangChain client that a node calls itself, from what LangChain tells its callbacks. */
export function directRequest(
  task: TaskScope,
  modelId: string,
  messages: BaseMessage[],
  extra: Fields,
  metadata: Fields,
): readonly string[] | undefined {
  const [given, sent] = [fieldsOf(extra.options), fieldsOf(extra.invocation_params)];
  const settings = defined({
    temperature: metadata.ls_temperature,
    maxTokens: metadata.ls_max_tokens,
    stop: metadata.ls_stop,
    topP: sent.top_p,
    seed: sent.seed,
    tool_choice: given.tool_choice ?? sent.tool_choice,
    responseFormat: sent.response_format,
  }) as SentCall["options"];
  try {
    const offered = given.tools ?? sent.tools;
    const tools = toToolSpecs(Array.isArray(offered) ? offered : []);
    const client = { provider: stringOf(metadata.ls_provider) ?? "langchain", modelId };
    return task.packRequest(new SentCall(client, messages, { ...settings, tools }));
  } catch (error) {
    // The client may take tools that Pawl would refuse. The call goes on, and shows as one whose request was not kept.
    if (error instanceof PawlError) return undefined;
    throw error;
  }
}
