import type { ElicitRequestParams, ElicitResult } from "@modelcontextprotocol/client";
import type { JsonSchema } from "@pawl/base";
import { interrupt } from "@pawl/graph";

/** What a server asks: to fill in a form, or to visit a page. It has none of the ids that differ each time it is asked. */
export type Question =
  | { mode: "form"; message: string; requestedSchema: JsonSchema }
  | { mode: "url"; message: string; url: string };

/** Which call a question comes from. */
export interface QuestionSource {
  server: string;
  /** The name that the model knows. */
  tool: string;
  toolCallId: string;
}

/** The value of the interrupt with which a server asks a person for input. */
export type McpElicitation = { type: "mcp_elicitation" } & QuestionSource & Question;

/** What resumes an `McpElicitation`. Accepting a form needs its `content`. */
export type McpElicitationAnswer =
  | { action: "accept"; content?: Record<string, string | number | boolean | string[]> }
  | { action: "decline" | "cancel" };

export function toQuestion(params: ElicitRequestParams): Question {
  const { message } = params;
  if (params.mode === "url") return { mode: "url", message, url: params.url };
  return { mode: "form", message, requestedSchema: params.requestedSchema };
}

function answerSchema(question: Question): JsonSchema {
  const action = { enum: ["accept", "decline", "cancel"] };
  const schema = { type: "object", properties: { action }, required: ["action"], additionalProperties: false };
  if (question.mode === "url") return { ...schema, description: 'Answer { action: "accept", "decline" or "cancel" }.' };
  const { properties, required = [] } = question.requestedSchema;
  return {
    ...schema,
    description: 'Answer { action: "accept", content }, or { action: "decline" or "cancel" }.',
    properties: { action, content: { type: "object", properties, required, additionalProperties: false } },
    anyOf: [{ required: ["content"] }, { properties: { action: { enum: ["decline", "cancel"] } } }],
  };
}

/** Pauses the run with a question, and gives the answer once there is one. */
export function askPerson(source: QuestionSource, question: Question): ElicitResult {
  const value: McpElicitation = { type: "mcp_elicitation", ...source, ...question };
  const answer = interrupt<McpElicitation, McpElicitationAnswer>(value, { responseSchema: answerSchema(question) });
  // Do not send what a person typed before they declined.
  return answer.action === "accept" ? answer : { action: answer.action };
}
