import { type Fields, fieldsOf } from "@pawl/base";
import {
  type AIMessage,
  type BaseMessage,
  copyMessage,
  HumanMessage,
  type ToolCall,
  type ToolMessage,
} from "@pawl/messages";
import { type Approvals, isApprovalRequest, toApprovalCall } from "../client/hosted-mcp.ts";

// For the Responses API, ChatOpenAI sends a reply back as the items that it came in, `response_metadata.output`.

const toItem = ({ id, name, args }: ToolCall): Fields => ({
  type: "function_call",
  call_id: id,
  name,
  arguments: JSON.stringify(args),
});

/**
 * The saved output items, updated to the message's current text and calls. `open` are the approval requests being
 * answered.
 */
function currentItems(reply: AIMessage, items: Fields[], open: Approvals): Fields[] {
  const calls = new Map<unknown, ToolCall>(reply.tool_calls?.map((call) => [call.id, call]));
  for (const id of open.keys()) calls.delete(id);
  const parts = items.flatMap(({ type, content }) => (type === "message" ? (content as Fields[]) : []));
  const isEdited = parts.map(({ text = "" }) => text).join("") !== reply.text;
  const kept = items.flatMap((item): Fields[] => {
    const call = calls.get(item.call_id);
    calls.delete(item.call_id);
    if (isApprovalRequest(item)) return open.has(item.id as string) ? [item] : [];
    if (item.type === "message") return isEdited ? [] : [item];
    if (item.type === "mcp_call") return [{ ...item, approval_request_id: undefined }];
    if (item.type !== "function_call") return [item];
    return call ? [{ ...item, ...toItem(call) }] : [];
  });
  const edited = isEdited && reply.text !== "" ? [{ type: "message", role: "assistant", content: reply.text }] : [];
  return [...kept, ...edited, ...[...calls.values()].map(toItem)];
}

/** Removes references to OpenAI's storage: unencrypted reasoning, and item ids, which point to their reasoning. */
function selfContained(items: Fields[]): Fields[] {
  const kept = items.filter(({ type, encrypted_content }) => type !== "reasoning" || encrypted_content);
  if (kept.length === items.length) return items;
  return kept.map((item) =>
    item.type === "message" || item.type === "function_call" ? { ...item, id: undefined } : item,
  );
}

function withItems(reply: AIMessage, open: Approvals, stored: boolean): AIMessage {
  const { output: items, ...response_metadata } = reply.response_metadata;
  if (!Array.isArray(items)) {
    const { reasoning, __openai_function_call_ids__: _ids, ...additional_kwargs } = reply.additional_kwargs;
    const dependsOnStorage = reasoning && !stored && !fieldsOf(reasoning).encrypted_content;
    return dependsOnStorage ? copyMessage(reply, { id: undefined, additional_kwargs }) : reply;
  }
  const current = currentItems(reply, items, open);
  const kept = stored ? current : selfContained(current);
  // A reasoning item is refused without the item that came after it.
  const output = kept.slice(0, kept.findLastIndex(({ type }) => type !== "reasoning") + 1);
  return copyMessage(reply, { response_metadata: { ...response_metadata, output } });
}

/** A history for the Responses API. It depends on OpenAI's storage only if `stored`, as the user has asked for that. */
export function toResponsesHistory(messages: BaseMessage[], answers: Approvals, stored: boolean): BaseMessage[] {
  const latest = messages.findLastIndex(({ type }) => type === "ai");
  const history = messages.flatMap((message, position) => {
    if (message.type === "ai")
      return withItems(message as AIMessage, position === latest ? answers : new Map(), stored);
    return position > latest && answers.has((message as ToolMessage).tool_call_id) ? [] : message;
  });
  const content = [...answers].map(([id, approve]) => ({
    type: "mcp_approval_response",
    approval_request_id: id,
    approve,
  }));
  return content.length > 0 ? [...history, new HumanMessage({ content })] : history;
}

/** Adds a call to a new reply for each request for approval in it. */
export function addApprovalCalls(reply: AIMessage): void {
  const { output } = reply.response_metadata;
  const approval_requests = Array.isArray(output) ? output.filter(isApprovalRequest) : [];
  if (approval_requests.length === 0) return;
  reply.tool_calls = [...(reply.tool_calls ?? []), ...approval_requests.map(toApprovalCall)];
  reply.additional_kwargs = { ...reply.additional_kwargs, approval_requests };
}
