import { errorText, fieldsOf } from "@pawl/base";
import type { AIMessage, BaseMessage } from "@pawl/messages";
import { asOverflow } from "../client/context-overflow.ts";
import { ModelCallError, ModelConfigError } from "../client/errors.ts";
import { type Approvals, openApprovals, withRejectionNotes } from "../client/hosted-mcp.ts";
import type { ModelRequest } from "../client/model-client.ts";
import { bindsThinking, hasThinkingBudget } from "../client/model-facts.ts";
import { labelOf, type Target } from "../client/target.ts";
import type { BindableTool, ProviderSpec } from "../client/tool-spec.ts";
import { withCurrentThinking } from "../history/bound-thinking.ts";
import { prepareHistory } from "../history/prepare-history.ts";
import { enforceOptions, withStrictSchemas } from "./enforced-options.ts";
import { withCacheMarks } from "./prompt-caching.ts";
import { afterOverflow, afterRefusal } from "./refused-history.ts";

/** How one library sends requests to a provider. */
export interface Connection {
  readonly target: Target;
  /** The tools that the client offers when a request names none. */
  readonly tools?: readonly BindableTool[];
  /** The model's setting `thinking` in a call with these options, if it has one. */
  thinking(options: ModelRequest["options"]): unknown;
  /** Converts a prepared request to the library's format, and sends it. */
  send(request: ModelRequest, approvals: Approvals): Promise<AIMessage>;
}

/** What is sent of a provider's tool. The AI SDK's object also holds schemas and functions. */
const declared = ({ name, definition }: ProviderSpec): object =>
  definition.type === "provider" ? [name, definition.id, definition.args] : definition;

/** All that comes before the messages in a request. */
function setupOf({ target, tools: own }: Connection, { tools, responseFormat }: ModelRequest["options"]): unknown[] {
  const offered = tools?.map((tool) => (tool.kind === "function" ? { ...tool, source: undefined } : declared(tool)));
  return [target.library, target.modelId, offered ?? own ?? [], responseFormat];
}

/** A request that approves a hosted call may have run it before failing, unless the provider refused the request. */
function unlessApproving(error: unknown, answers: Approvals, { signal }: ModelRequest, target: Target): unknown {
  const status = fieldsOf(error).status as number | undefined;
  const wasRefused = error instanceof ModelConfigError || (status !== undefined && status < 500 && status !== 408);
  if (wasRefused || signal?.aborted || ![...answers.values()].includes(true)) return error;
  const reason = "It was not tried again, as the provider may have made the approved call.";
  const cause = error instanceof ModelCallError ? error.cause : error;
  return new ModelCallError(labelOf(target), reason, { status, retryable: false, mayHaveActed: true, cause });
}

async function sendHistory(connection: Connection, request: ModelRequest, history: BaseMessage[]): Promise<AIMessage> {
  const { target } = connection;
  const options = withStrictSchemas(request.options, target);
  const offered = options.tools ?? connection.tools ?? [];
  const prepared = prepareHistory(history, target, {
    offersTools: offered.length > 0,
    hasThinkingBudget: hasThinkingBudget(target, connection.thinking(options)),
    refusesBadContent: !request.inRun,
  });
  const { messages, prefix } = bindsThinking(target)
    ? withCurrentThinking(prepared, setupOf(connection, options))
    : { messages: prepared };
  const approvals = target.responses ? openApprovals(messages, offered) : new Map();
  const sent = withCacheMarks({ ...request, options, messages: withRejectionNotes(messages, approvals) }, target);
  const reply = await connection
    .send(sent, approvals)
    .catch((error: unknown) => Promise.reject(unlessApproving(error, approvals, request, target)));
  enforceOptions(reply, request.options, target);
  if (prefix === undefined) return reply;
  request.emit?.({ additional_kwargs: { thinking_prefix: prefix } });
  reply.additional_kwargs = { ...reply.additional_kwargs, thinking_prefix: prefix };
  return reply;
}

/** Makes one request in the form that the provider accepts, for AI SDK models and LangChain clients alike. */
export async function sendRequest(connection: Connection, given: ModelRequest): Promise<AIMessage> {
  let started = false;
  const emit: ModelRequest["emit"] = (chunk, source) => {
    started = true;
    given.emit?.(chunk, source);
  };
  const request = { ...given, emit: given.emit && emit };
  const warnings: object[] = [];
  for (let history = given.messages; ; ) {
    try {
      const reply = await sendHistory(connection, request, history);
      if (warnings.length > 0)
        reply.response_metadata.warnings = [...warnings, ...(reply.response_metadata.warnings ?? [])];
      return reply;
    } catch (error) {
      const overflow = asOverflow(error, labelOf(connection.target));
      if (started || given.signal?.aborted) throw overflow ?? error;
      const next = overflow ? afterOverflow(history) : afterRefusal(error, history);
      if (!next) throw overflow ?? error;
      history = next.history;
      warnings.push({
        type: "other",
        message: `The request was sent again without ${next.leftOut}. ${errorText(error)}`,
      });
    }
  }
}
