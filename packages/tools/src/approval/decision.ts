import type { JsonSchema, Loose } from "@pawl/base";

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

const TEXT = { type: "string" };

const objectWith = (required: JsonSchema, optional?: JsonSchema): JsonSchema => ({
  type: "object",
  properties: { ...required, ...optional },
  required: Object.keys(required),
});

function decisionSchema({ actionName, allowedDecisions }: ReviewConfig): JsonSchema {
  const fields = {
    approve: {},
    edit: { editedAction: objectWith({ name: { ...TEXT, const: actionName }, args: { type: "object" } }) },
    reject: {},
    respond: { message: TEXT },
  };
  const option = (type: DecisionType): JsonSchema =>
    objectWith({ type: { ...TEXT, const: type }, ...fields[type] }, type === "reject" ? { message: TEXT } : {});
  return { oneOf: [...new Set(allowedDecisions)].map(option) };
}

const DECISION_FORMS: Record<DecisionType, string> = {
  approve: '{ type: "approve" }',
  edit: '{ type: "edit", editedAction: { name, args } }',
  reject: '{ type: "reject", message? }',
  respond: '{ type: "respond", message }',
};

/** JSON Schema is saved with the interrupt, so any process can refuse a malformed decision before it is saved. */
function buildAnswerSchema(reviewConfigs: readonly ReviewConfig[]): JsonSchema {
  const allowed = new Set(reviewConfigs.flatMap(({ allowedDecisions }) => allowedDecisions));
  const forms = [...allowed].map((type) => DECISION_FORMS[type]).join(" or ");
  const items = reviewConfigs.map(decisionSchema);
  return {
    ...objectWith({ decisions: { type: "array", items, minItems: items.length, maxItems: items.length } }),
    description: `Send { decisions: [...] } with one decision for each action request: ${forms}.`,
  };
}

const MAX_CACHED_SCHEMAS = 100;
const schemas = new Map<string, JsonSchema>();

/** What the answer to a request must look like. Most requests of a program have one of a few shapes. */
export function answerSchema({ reviewConfigs }: HITLRequest): JsonSchema {
  const shape = JSON.stringify(reviewConfigs.map(({ actionName, allowedDecisions }) => [actionName, allowedDecisions]));
  if (schemas.size >= MAX_CACHED_SCHEMAS && !schemas.has(shape)) schemas.clear();
  const schema = schemas.get(shape) ?? buildAnswerSchema(reviewConfigs);
  schemas.set(shape, schema);
  return schema;
}
