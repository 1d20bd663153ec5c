import type { JsonSchema, Loose } from "@pawl/base";
import * as z from "zod/v4";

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

function buildAnswerSchema(reviewConfigs: readonly ReviewConfig[]): z.ZodType {
  const allowed = new Set(reviewConfigs.flatMap(({ allowedDecisions }) => allowedDecisions));
  const forms = [...allowed].map((type) => DECISION_FORMS[type]).join(" or ");
  return z
    .object({ decisions: z.tuple(reviewConfigs.map(decisionSchema) as [z.ZodType]) })
    .describe(`Send { decisions: [...] } with one decision for each action request: ${forms}.`);
}

const MAX_CACHED_SCHEMAS = 100;
const schemas = new Map<string, z.ZodType>();

/** What the answer to a request must look like. Most requests of a program have one of a few shapes. */
export function answerSchema({ reviewConfigs }: HITLRequest): z.ZodType {
  const shape = JSON.stringify(reviewConfigs.map(({ actionName, allowedDecisions }) => [actionName, allowedDecisions]));
  if (schemas.size >= MAX_CACHED_SCHEMAS && !schemas.has(shape)) schemas.clear();
  const schema = schemas.get(shape) ?? buildAnswerSchema(reviewConfigs);
  schemas.set(shape, schema);
  return schema;
}
