import { type JsonSchema, type Loose, toText } from "@pawl/base";
import {
  AIMessage,
  answerToolCall,
  type BaseMessage,
  copyMessage,
  HumanMessage,
  latestToolTurn,
  type ToolCall,
} from "@pawl/messages";
import { type ChatModel, type ModelCallOptions, StructuredOutputError } from "@pawl/models";
import { ToolDefinitionError, ToolInputParsingException, toolParameters } from "@pawl/tools";
import { AgentOptionError } from "../errors.ts";
import { type AnswerSchema, type ResponseFormat, ResponseStrategy } from "./strategy.ts";

/** One schema, as the tool that the model calls with its answer. */
interface AnswerTool {
  readonly name: string;
  readonly description: string;
  readonly schema: JsonSchema;
  readonly strict?: boolean;
  parse(args: unknown): Promise<unknown>;
}

type Reading = { value: unknown; problem?: undefined } | { problem: string };

const DEFAULT_RETRIES = 2;
const MARK = "structured_answer_refused";

/** Whether a message is the agent's own, asking the model to give its answer again. */
export const isReminder = (message: BaseMessage): boolean => message.response_metadata?.[MARK] === true;

/** How many replies have been refused since a person last spoke. */
function refusals(messages: readonly BaseMessage[]): number {
  const start = messages.findLastIndex((message) => message.type === "human" && !isReminder(message));
  return messages.slice(start + 1).filter(isReminder).length;
}

function parametersOf(source: AnswerSchema): Pick<AnswerTool, "schema" | "parse"> {
  try {
    return toolParameters("responseFormat", source);
  } catch (error) {
    if (!(error instanceof ToolDefinitionError)) throw error;
    const advice = 'Use z.object({ ... }), or JSON Schema with type "object".';
    throw new AgentOptionError("responseFormat", `A responseFormat must describe an object. ${advice}`);
  }
}

function answerTool(source: AnswerSchema, position: number): AnswerTool {
  const { schema, parse } = parametersOf(source);
  const name = String(schema.title ?? `extract-${position + 1}`)
    .replace(/[^\w-]/g, "_")
    .slice(0, 64);
  return { name, description: String(schema.description ?? "Give your final answer."), schema, parse };
}

async function parse(tool: AnswerTool, args: unknown): Promise<Reading> {
  try {
    return { value: await tool.parse(args) };
  } catch (error) {
    if (error instanceof ToolInputParsingException) return { problem: `does not fit the schema (${error.problem})` };
    throw error;
  }
}

/** An agent's `responseFormat`: how the answer is asked for, and how it is read from a reply. */
export class AnswerFormat {
  readonly toolNames: readonly string[];
  readonly #strategy: ResponseStrategy;
  readonly #tools: readonly AnswerTool[];

  constructor(format: ResponseFormat, otherTools: readonly string[]) {
    const strategy =
      format instanceof ResponseStrategy ? format : new ResponseStrategy("auto", [format].flat() as AnswerSchema[]);
    const { maxRetries = DEFAULT_RETRIES } = strategy.options;
    this.#strategy = strategy;
    this.#tools = strategy.schemas.map(answerTool).map((tool) => ({ ...tool, strict: strategy.options.strict }));
    this.toolNames = this.#tools.map(({ name }) => name);
    const taken = this.toolNames.find(
      (name, index) => otherTools.includes(name) || this.toolNames.indexOf(name) < index,
    );
    let problem: string | undefined;
    if (taken) problem = `has the title "${taken}", which names another tool or schema. Give it another`;
    else if (this.#tools.length === 0) problem = "needs at least one schema";
    else if (!Number.isInteger(maxRetries) || maxRetries < 0)
      problem = "needs a whole number, 0 or more, as maxRetries";
    if (problem) throw new AgentOptionError("responseFormat", `The responseFormat ${problem}.`);
  }

  /** `options`, asking for the answer in the way that suits this model. */
  request(model: ChatModel, options: ModelCallOptions): ModelCallOptions {
    const {
      method,
      options: { strict = options.strict },
    } = this.#strategy;
    const native =
      method === "provider" || (method === "auto" && this.#tools.length === 1 && model.supportsResponseFormat);
    if (native && !(model.refusesFormatWithTools && options.tools?.length)) {
      const { schema, name } = this.#tools[0] as AnswerTool;
      return { ...options, responseFormat: { schema, name }, strict };
    }
    const tool_choice = options.tool_choice ?? (model.withConfig(options).refusesForcedTools ? "auto" : "any");
    return { ...options, tools: [...(options.tools ?? []), ...this.#tools], tool_choice };
  }

  /** The update for the latest reply: the answer, a request to try again, or nothing while it only calls tools. */
  async read(messages: readonly BaseMessage[]): Promise<Loose> {
    const turn = latestToolTurn(messages);
    if (!turn) return {};
    const given = turn.open.filter(({ call }) => this.toolNames.includes(call.name));
    const [first] = given;
    if (!first) return turn.open.length + turn.answers.length > 0 ? {} : this.#readText(turn.message, messages);

    let reading: Reading;
    if (given.length > 1) reading = { problem: "was given more than once" };
    else if (first.problem !== undefined) reading = { problem: "is cut off or is not JSON" };
    else reading = await parse(this.#tools[this.toolNames.indexOf(first.call.name)] as AnswerTool, first.call.args);
    if (reading.problem === undefined) {
      const alone = turn.open.length === 1 && turn.answers.length === 0;
      return this.#accept(reading.value, first.call, turn.message, alone);
    }
    const text = await this.#refuse(reading.problem, turn.message, messages);
    const answers = given.map(({ call }) => answerToolCall(call, text, "error"));
    return {
      messages: answers.with(0, copyMessage(answers[0] as never, { response_metadata: { [MARK]: true } } as never)),
    };
  }

  #accept(structuredResponse: unknown, call: ToolCall, { name }: AIMessage, alone: boolean): Loose {
    const json = toText(structuredResponse);
    const messages: BaseMessage[] = [answerToolCall(call, json, "success")];
    // With other calls in the turn, nothing may come between the tool messages. The turn then ends once those calls
    // succeed.
    if (alone) messages.push(new AIMessage({ content: this.#strategy.options.toolMessageContent ?? json, name }));
    return { structuredResponse, messages };
  }

  async #readText(reply: AIMessage, messages: readonly BaseMessage[]): Promise<Loose> {
    let reading: Reading = { problem: "is missing, as the reply is prose or cut off" };
    const sent = parseJson(reply.text);
    for (const tool of sent === undefined ? [] : this.#tools) {
      reading = await parse(tool, sent);
      if (reading.problem === undefined) return { structuredResponse: reading.value };
    }
    const content = await this.#refuse(reading.problem as string, reply, messages);
    return { messages: [new HumanMessage({ content, response_metadata: { [MARK]: true } })] };
  }

  /** The correction to send to the model. Throws once the retries are used up. */
  async #refuse(problem: string, reply: AIMessage, messages: readonly BaseMessage[]): Promise<string> {
    const { handleError = true, maxRetries = DEFAULT_RETRIES } = this.#strategy.options;
    const error = new StructuredOutputError(problem, reply);
    if (handleError === false || refusals(messages) >= maxRetries) throw error;
    if (handleError === true) return `Your structured answer ${problem}. Give it again, once, in the required format.`;
    return typeof handleError === "string" ? handleError : handleError(error);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
