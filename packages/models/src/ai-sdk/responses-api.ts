import { type Fields, fieldsOf } from "@pawl/base";
import type { ResolvedOptions } from "../client/call-options.ts";
import {
  type Approvals,
  askingServerOf,
  hostedCallNote,
  isApprovalRequest,
  isHostedName,
  toApprovalCall,
} from "../client/hosted-mcp.ts";
import type { Target } from "../client/target.ts";
import type { PromptPart } from "../history/provider-parts.ts";
import type { Generated, PromptMessage, ReplyPart, StreamPart } from "./spec.ts";

// By default the Responses API stores each reply, and the AI SDK sends a history as references to what is stored.
// Those expire, so Pawl turns storage off and sends the replies themselves.

/** Whether a request offers a hosted MCP server that may ask for approval. */
export const mayAskForApproval = ({ tools = [] }: ResolvedOptions): boolean =>
  tools.some((tool) => tool.kind === "provider" && askingServerOf(tool.definition) !== undefined);

function asksForStorage({ providerOptions = {} }: ResolvedOptions): boolean {
  const { store, conversation, previousResponseId } = {
    ...providerOptions.openai,
    ...providerOptions.azure,
    ...providerOptions.xai,
  };
  return store === true || (store === undefined && Boolean(conversation ?? previousResponseId));
}

/** The provider's options for storage. The AI SDK can answer a request for approval only if that request is stored. */
export function storageOptions(options: ResolvedOptions, target: Target): Fields {
  return target.responses && !asksForStorage(options) ? { store: mayAskForApproval(options) } : {};
}

const metadataOf = ({ providerOptions = {} }: PromptPart): Fields => Object.values(providerOptions)[0] ?? {};

function withoutItemId(part: PromptPart): PromptPart {
  const fields = Object.entries(part.providerOptions ?? {});
  return {
    ...part,
    providerOptions: Object.fromEntries(fields.map(([key, own]) => [key, { ...own, itemId: undefined }])),
  };
}

/**
 * The parts of a reply that do not depend on OpenAI's storage. `stores` is whether the provider would turn an id into a
 * reference.
 */
function selfContained(parts: PromptPart[], stores: boolean): PromptPart[] {
  const sealed = parts.map(metadataOf).filter(({ reasoningEncryptedContent }) => reasoningEncryptedContent);
  const kept = parts.flatMap((part): PromptPart[] => {
    if (part.type === "reasoning") return sealed.some(({ itemId }) => itemId === metadataOf(part).itemId) ? [part] : [];
    if (part.type === "tool-result" && isHostedName(part.toolName)) {
      // The AI SDK can send a hosted call only as a reference to storage. Send a note instead, so that the model knows
      // of the call.
      return [{ type: "text", text: hostedCallNote(fieldsOf(part.output).value) }];
    }
    return stores && (part.providerExecuted || part.type === "tool-result") ? [] : [part];
  });
  // A reasoning item is refused without the item that came after it.
  const complete = kept.slice(0, kept.findLastIndex(({ type }) => type !== "reasoning") + 1);
  return stores ? complete.map(withoutItemId) : complete;
}

/** Drops each tool call that represents an approval request, and replaces its result with the approval response. */
function withApprovals(parts: PromptPart[], answers: Approvals): PromptPart[] {
  return parts.flatMap((part) => {
    const approved = answers.get(part.toolCallId as string);
    if (approved === undefined) return [part];
    return part.type === "tool-result"
      ? [{ type: "tool-approval-response", approvalId: part.toolCallId, approved }]
      : [];
  });
}

/** A prompt for the Responses API that depends on the provider's storage only for an approval that is open. */
export function toResponsesPrompt(
  prompt: PromptMessage[],
  answers: Approvals,
  options: ResolvedOptions,
): PromptMessage[] {
  const stores = mayAskForApproval(options);
  const openFrom = answers.size > 0 ? prompt.findLastIndex(({ role }) => role === "assistant") : prompt.length;
  const keepsReferences = asksForStorage(options);
  return prompt.map((message, position) => {
    if (message.role === "system") return message;
    if (position >= openFrom) return { ...message, content: withApprovals(message.content, answers) };
    if (message.role !== "assistant" || keepsReferences) return message;
    return { ...message, content: selfContained(message.content, stores) };
  });
}

function toCallPart(item: Fields): ReplyPart {
  const { id, name, args } = toApprovalCall(item);
  return { type: "tool-call", toolCallId: id, toolName: name, input: JSON.stringify(args) };
}

// The AI SDK reports an approval request as a provider-executed call, followed by a request part. Neither names the MCP
// server, so Pawl reads the provider's raw items and collects them in `requests`.

/** A whole reply in which each request for approval is a call. */
export function withApprovalCalls(generated: Generated, requests: Fields[]): Generated {
  const items = fieldsOf(generated.response?.body).output;
  if (Array.isArray(items)) requests.push(...items.filter(isApprovalRequest));
  const asks = (part: ReplyPart | undefined): boolean => part?.type === "tool-approval-request";
  const others = generated.content.filter((part, at, all) => !asks(part) && !asks(all[at + 1]));
  return { ...generated, content: [...others, ...requests.map(toCallPart)] };
}

/** The same for a stream that has raw parts. */
export async function* streamWithApprovalCalls(
  events: AsyncIterable<StreamPart>,
  requests: Fields[],
): AsyncIterable<StreamPart> {
  let asking: Fields | undefined;
  for await (const event of events) {
    const { type, item } = fieldsOf(event.rawValue);
    if (type === "response.output_item.done" && isApprovalRequest(item)) asking = item as Fields;
    if (!asking) yield event;
    else if (event.type === "tool-approval-request") {
      requests.push(asking);
      yield toCallPart(asking);
      asking = undefined;
    }
  }
}
