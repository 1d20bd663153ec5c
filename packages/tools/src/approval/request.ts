import type { JsonSchema, Loose, SchemaIssue } from "@pawl/base";
import { fingerprintOf, type TaskScope } from "@pawl/graph";
import type { ToolCall } from "@pawl/messages";
import { cannotAsk } from "../define/approval-guard.ts";
import type { RunnableTool } from "../tool-list.ts";
import type { ToolRuntime } from "../tool-runtime.ts";
import { argsSchemaOf, type ParsedArguments, shownArguments } from "./arguments.ts";
import {
  type ActionRequest,
  answerSchema,
  type Decision,
  type DecisionType,
  type HITLRequest,
  type HITLResponse,
  type ReviewConfig,
} from "./decision.ts";

/** How one call is presented for approval. */
export interface Review {
  readonly description: string;
  readonly allowedDecisions: readonly DecisionType[];
  readonly argsSchema?: JsonSchema | undefined;
  /** The call is rejected after this many milliseconds without a decision. Defaults to the tool's `approvalTimeout`. */
  readonly timeout?: number | undefined;
}

/** What is saved with a call's request, so that a later process can tell whether the call is still the one that was shown. */
export interface CallNote {
  /** The fingerprint of the call as it was made. */
  readonly requested: string;
  /** The fingerprint of the parsed arguments. Format 1 lacks it. */
  readonly parsed?: string | undefined;
  /** The id of the message that made the call. */
  readonly message?: string | undefined;
  /** The key of the request that this one takes the place of. */
  readonly replaces?: string;
  /** What changed the arguments. It is saved so that the person is asked once, and not on every restart. */
  readonly changedBy?: "wrapper" | "schema" | undefined;
}

/** One call of a request. */
export interface RequestedCall {
  readonly action: ActionRequest;
  readonly config: ReviewConfig;
  readonly note: CallNote;
  /** Only for a new request. One that is open has its deadline saved. */
  readonly timeout?: number;
}

/** One interrupt that asks for decisions. */
export interface ApprovalRequest {
  readonly key: string;
  readonly calls: readonly RequestedCall[];
  readonly answered: boolean;
}

const KEY_PREFIX = "approval:";

/** The fingerprint of a call's name and arguments. */
export const callFingerprint = ({ name, args }: Pick<ToolCall, "name" | "args">): string => fingerprintOf([name, args]);

/** A call with valid arguments, as a person will see it. */
export async function requestedCall(
  { id, name, args }: ToolCall,
  tool: RunnableTool,
  reading: ParsedArguments,
  { description, allowedDecisions, argsSchema = argsSchemaOf(tool), timeout = tool.approvalTimeout }: Review,
  runtime: ToolRuntime,
): Promise<RequestedCall> {
  const possible = allowedDecisions.filter(
    (type) => type === "respond" || (tool.allowedDecisions?.includes(type) ?? true),
  );
  return {
    action: { id, name, args: await shownArguments(tool, args, reading, runtime), description },
    config: { actionName: name, allowedDecisions: possible.length > 0 ? possible : ["reject"], argsSchema },
    note: { requested: callFingerprint({ name, args }), parsed: reading.print },
    ...(timeout !== undefined && { timeout }),
  };
}

/** A new request, after `count` earlier ones in its scope. The timeout is not part of its identity. */
export const newRequest = (calls: readonly RequestedCall[], count: number): ApprovalRequest => ({
  key: KEY_PREFIX + fingerprintOf([count, calls.map(({ timeout: _, ...call }) => call)]),
  calls,
  answered: false,
});

/** The requests that a scope made before it restarted, oldest first. They still apply if the rules have changed. */
export function earlierRequests(scope: TaskScope | undefined): ApprovalRequest[] {
  return (scope?.earlierInterrupts() ?? []).flatMap(({ key, value, note, answered }) => {
    if (!key?.startsWith(KEY_PREFIX)) return [];
    const { actionRequests, reviewConfigs } = value as HITLRequest;
    const calls = actionRequests.map((action, index) => ({
      action,
      config: reviewConfigs[index] as ReviewConfig,
      note: (note as CallNote[] | undefined)?.[index] ?? { requested: callFingerprint(action) },
    }));
    return { key, calls, answered };
  });
}

/** A request is answered as a whole, so the shortest timeout of its calls rejects them all. */
function expiryOf(calls: readonly RequestedCall[]): { timeout?: number; defaultAnswer?: HITLResponse } {
  const [timeout] = calls.flatMap((call) => call.timeout ?? []).sort((a, b) => a - b);
  if (timeout === undefined) return {};
  const rejection: Decision = { type: "reject", message: "Nobody approved this call before its deadline." };
  return { timeout, defaultAnswer: { decisions: calls.map(() => rejection) } };
}

/** Pauses until a person has decided every call of a request. `problemOf` says what is wrong with edited arguments. */
export async function askForDecisions(
  scope: TaskScope | undefined,
  { key, calls }: ApprovalRequest,
  problemOf: (index: number, args: Loose) => Promise<string | undefined>,
): Promise<Decision[]> {
  if (!scope?.canPause) throw cannotAsk(calls[0]?.action.name ?? "");
  const request = {
    actionRequests: calls.map(({ action }) => action),
    reviewConfigs: calls.map(({ config }) => config),
  };
  const options = { key, note: calls.map(({ note }) => note), responseSchema: answerSchema(request) };
  const { decisions } = scope.raise(request, { ...options, ...expiryOf(calls) }) as HITLResponse;
  // Validate edits here, because a tool's checks may be asynchronous and a `responseSchema`'s may not.
  const issues: SchemaIssue[] = [];
  for (const [index, decision] of decisions.entries()) {
    const message = decision.type === "edit" ? await problemOf(index, decision.editedAction.args) : undefined;
    if (message !== undefined) issues.push({ message, path: ["decisions", index, "editedAction", "args"] });
  }
  return issues.length === 0 ? decisions : scope.refuseAnswer(key, issues);
}
