import type { JsonSchema, Schema, SchemaOutput } from "@pawl/base";
import type { StructuredOutputError } from "@pawl/models";
import { checkKeys } from "../check-options.ts";

/** A zod schema or JSON Schema of an object. */
export type AnswerSchema = Schema<unknown, unknown> | (JsonSchema & { type: string });

/** What happens when an answer is missing or does not fit. */
export interface AnswerRetryOptions {
  /** How often the model is asked again before the run fails. 2 by default. */
  maxRetries?: number;
  /** What the model is told: the cause by default, or this text, or a function's. `false` fails at once. */
  handleError?: boolean | string | ((error: StructuredOutputError) => string | Promise<string>);
}

/** Options of `toolStrategy`. */
export interface ToolStrategyOptions extends AnswerRetryOptions {
  /** The text of the agent's closing message. The answer as JSON by default. */
  toolMessageContent?: string;
}

/** How an agent gets its structured answer. Made by `toolStrategy` and `providerStrategy`. */
export class ResponseStrategy<Output = unknown> {
  declare readonly Output: Output;
  constructor(
    readonly method: "tool" | "provider" | "auto",
    readonly schemas: readonly AnswerSchema[],
    readonly options: ToolStrategyOptions & { strict?: boolean } = {},
  ) {}
}

/** What an agent takes as `responseFormat`. With several schemas the model picks one. */
export type ResponseFormat = AnswerSchema | readonly AnswerSchema[] | ResponseStrategy;

/** The `structuredResponse` that a format gives. */
export type AnswerOf<Format> =
  Format extends ResponseStrategy<infer Output>
    ? Output
    : Format extends Schema<unknown, unknown>
      ? SchemaOutput<Format>
      : Format extends readonly (infer Item)[]
        ? AnswerOf<Item>
        : Record<string, unknown>;

/** Makes the model give its answer as a tool call, which works with any model that supports tools. */
export function toolStrategy<const Format extends AnswerSchema | readonly AnswerSchema[]>(
  schemas: Format,
  options: ToolStrategyOptions = {},
): ResponseStrategy<AnswerOf<Format>> {
  checkKeys("toolStrategy", options, ["toolMessageContent", "handleError", "maxRetries"]);
  return new ResponseStrategy("tool", [schemas].flat() as AnswerSchema[], options);
}

/** Makes the provider enforce the schema on the model's reply. */
export function providerStrategy<Format extends AnswerSchema>(
  format: Format | ({ schema: Format; strict?: boolean } & AnswerRetryOptions),
): ResponseStrategy<AnswerOf<Format>> {
  if (!("schema" in format)) return new ResponseStrategy("provider", [format]);
  checkKeys("providerStrategy", format, ["schema", "strict", "handleError", "maxRetries"]);
  const { schema, ...options } = format as { schema: Format };
  return new ResponseStrategy("provider", [schema], options);
}
