import { type JsonSchema, type Loose, PawlError, type Schema, type SchemaIssue, toJsonSchema } from "@pawl/base";
import { currentTask, interrupt } from "@pawl/graph";
import * as z from "zod";
import { cannotAsk } from "./clearance.ts";

/** What a person may do with a call. `respond` answers in the tool's place. */
export type DecisionType = Decision["type"];

/** A call that waits for a decision. */
export interface ActionRequest {
  /** The id of the tool call. */
  id?: string;
  name: string;
  args: Loose;
  description?: string;
}

/** How the call at the same position may be decided. */
export interface ReviewConfig {
  actionName: string;
  allowedDecisions: DecisionType[];
  argsSchema?: JsonSchema;
}

/** The value of an approval's interrupt. */
export interface HITLRequest {
  actionRequests: ActionRequest[];
  reviewConfigs: ReviewConfig[];
}

/** A person's decision on one call. */
export type Decision =
  | { type: "approve" }
  | { type: "edit"; editedAction: { name: string; args: Loose } }
  | { type: "reject"; message?: string }
  | { type: "respond"; message: string };

/** The answer to an approval: one decision for each action request, in order. */
export interface HITLResponse {
  decisions: Decision[];
}

function decisionSchema({ actionName, allowedDecisions }: ReviewConfig): z.ZodType {
  const fields = {
    approve: {},
    edit: { editedAction: z.object({ name: z.literal(actionName), args: z.record(z.string(), z.unknown()) }) },
    reject: { message: z.string().optional() },
    respond: { message: z.string() },
  };
  const options = allowedDecisions.map((type) => z.object({ type: z.literal(type), ...fields[type] }));
  return z.discriminatedUnion("type", options as [(typeof options)[number]]);
}

const DECISION_FORMS: Record<DecisionType, string> = {
  approve: '{ type: "approve" }',
  edit: '{ type: "edit", editedAction: { name, args } }',
  reject: '{ type: "reject", message? }',
  respond: '{ type: "respond", message }',
};

function answerSchema({ reviewConfigs }: HITLRequest): z.ZodType {
  const allowed = new Set(reviewConfigs.flatMap(({ allowedDecisions }) => allowedDecisions));
  const forms = [...allowed].map((type) => DECISION_FORMS[type]).join(" or ");
  return z
    .object({ decisions: z.tuple(reviewConfigs.map(decisionSchema) as [z.ZodType]) })
    .describe(`Send { decisions: [...] } with one decision for each action request: ${forms}.`);
}

/** A schema that describes itself as `json` and refuses everything, for these reasons. */
function refusal(json: JsonSchema, issues: readonly SchemaIssue[]): Schema<unknown, never> {
  const standard = {
    version: 1 as const,
    vendor: "pawl",
    validate: () => ({ issues }),
    jsonSchema: { input: () => json },
  };
  return { "~standard": standard };
}

/**
 * Pauses until a person has decided every call of `request`. `problemOf` says what is wrong with edited arguments.
 * Must be the only question of its unit.
 */
export async function askForDecisions(
  request: HITLRequest,
  problemOf: (index: number, args: Loose) => Promise<string | undefined>,
): Promise<Decision[]> {
  const responseSchema = answerSchema(request);
  let decisions: Decision[];
  try {
    ({ decisions } = interrupt(request, { responseSchema }) as HITLResponse);
  } catch (error) {
    const nowhereToAsk = error instanceof PawlError && ["MISSING_CHECKPOINTER", "OUTSIDE_RUN"].includes(error.code);
    throw nowhereToAsk ? cannotAsk(request.actionRequests[0]?.name ?? "") : error;
  }
  const issues: SchemaIssue[] = [];
  for (const [index, decision] of decisions.entries()) {
    const message = decision.type === "edit" ? await problemOf(index, decision.editedAction.args) : undefined;
    if (message !== undefined) issues.push({ message, path: ["decisions", index, "editedAction", "args"] });
  }
  if (issues.length === 0) return decisions;
  // A tool's checks may be asynchronous and a responseSchema's may not, so the question is put again to refuse the answer.
  currentTask()?.restart();
  return interrupt(request, { responseSchema: refusal(toJsonSchema(responseSchema), issues) });
}
