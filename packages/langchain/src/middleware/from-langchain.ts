import { AgentOptionError, type AnyMiddleware } from "@pawl/agent";
import { defined, type Fields, fieldsOf, isSchema, keySchemas, type Loose } from "@pawl/base";
import { Command, currentTask, isCommand, type Runtime, type Values } from "@pawl/graph";
import { type AIMessage, copyMessage } from "@pawl/messages";
import { type ChatModel, chatModel } from "@pawl/models";
import { type Entry, privateKeys } from "../task/private-keys.ts";
import { restorer, workingResult } from "../task/working-copy.ts";
import { entriesOf, toOwnCommand, toOwnState } from "./foreign-values.ts";
import { asOneUpdate, runWithPrivateKeys } from "./run-with-private-keys.ts";

const BRAND = Symbol.for("AgentMiddleware");

const PHASES = ["beforeAgent", "beforeModel", "afterModel", "afterAgent"];

/** Drops writes to keys that the agent does not have, as LangChain does. */
function known(entries: readonly Entry[]): Entry[] {
  const keys = currentTask()?.stateKeys ?? [];
  return entries.filter(([key]) => keys.includes(key));
}

/** A middleware sees the keys of the context that its schema names, and always an object. */
function runtimeFor({ contextSchema }: Loose, runtime: Runtime): Fields {
  const { context = {}, store, configurable, writer, interrupt, signal } = runtime;
  const own = isSchema(contextSchema) ? keySchemas(contextSchema) : undefined;
  const shown = own ? Object.fromEntries(Object.entries(context).filter(([key]) => key in own)) : context;
  return { context: shown, store, configurable, writer, interrupt, signal };
}

function adaptHook(middleware: Loose, phase: string): unknown {
  const given = middleware[phase];
  const { hook, canJumpTo = [] } = typeof given === "function" ? { hook: given } : given;
  async function run(state: Values, runtime: Runtime): Promise<Fields> {
    let copy = state;
    const { result, sent } = await runWithPrivateKeys(state, () => {
      copy = workingResult(state);
      return hook(copy, runtimeFor(middleware, runtime));
    });
    const restore = restorer();
    const { jumpTo, ...update } = fieldsOf(restore(result));
    const changed = Object.keys(state).find((key) => restore(copy[key]) !== state[key] && !(key in update));
    if (changed === undefined) return { ...asOneUpdate(state, known([...sent, ...entriesOf(update)])), jumpTo };
    const problem = `The ${phase} of "${middleware.name}" changed "${changed}" in place. Return it as an update.`;
    throw new AgentOptionError("middleware", problem);
  }
  return { hook: run, canJumpTo };
}

/** The LangChain client that a model stands for, or else what middleware asks of one. */
function asLangChainModel(model: ChatModel): object {
  return (
    model.langChainModel ?? {
      getName: () => model.provider,
      profile: defined({ maxInputTokens: model.contextWindow }),
      invoke: model.invoke.bind(model),
      withStructuredOutput: model.withStructuredOutput.bind(model),
    }
  );
}

function adaptModelWrapper(middleware: Loose): AnyMiddleware["wrapModelCall"] {
  return async (request, handler) => {
    const model = asLangChainModel(chatModel(request.model));
    let reply: AIMessage | undefined;
    const next = async (passed: Loose): Promise<AIMessage> => {
      const { messages, runtime: _shown, ...changes } = passed;
      const own = { messages: restorer()(messages), model: passed.model === model ? request.model : passed.model };
      reply = await handler({ ...request, ...changes, ...own });
      return reply;
    };
    const runtime = runtimeFor(middleware, request.runtime);
    const { result, sent } = await runWithPrivateKeys(request.state, () =>
      middleware.wrapModelCall({ ...request, model, runtime }, next),
    );
    const returned = toOwnCommand(result) as AIMessage | Command;
    if (!isCommand(returned) && sent.length === 0) return returned;
    // A Command keeps the handler's reply, so another one takes that reply's id.
    const other = returned === reply || isCommand(returned) ? [] : [copyMessage(returned, defined({ id: reply?.id }))];
    const written = isCommand(returned)
      ? entriesOf(returned.update)
      : other.map((message): Entry => ["messages", [message]]);
    return new Command({
      ...(isCommand(returned) && returned),
      update: asOneUpdate(request.state, known([...sent, ...written])),
    });
  };
}

/**
 * Combines a tool call's result with the writes sent during it. Parallel calls may write the same keys, so they are not
 * reduced here.
 */
function withSent(given: unknown, sent: readonly Entry[]): Loose[string] {
  const result = toOwnCommand(given);
  if (sent.length === 0 && (!isCommand(result) || result.graph !== undefined)) return result;
  const own = isCommand(result) ? result : new Command({ update: { messages: [result] } });
  const writes = known([...sent, ...entriesOf(own.update)]);
  if (own.graph === undefined && new Set(writes.map(([key]) => key)).size === writes.length) {
    return new Command({ ...own, update: Object.fromEntries(writes) });
  }
  return [...known(sent).map((entry) => new Command({ update: [entry] })), own];
}

function adaptToolWrapper(middleware: Loose): AnyMiddleware["wrapToolCall"] {
  return async (request, handler) => {
    const next = (passed: Loose): unknown => handler({ ...request, ...passed, runtime: request.runtime });
    const runtime = runtimeFor(middleware, request.runtime);
    const { result, sent } = await runWithPrivateKeys(request.state, () =>
      middleware.wrapToolCall({ ...request, runtime }, next),
    );
    return withSent(result, sent);
  };
}

/** What the tool sends becomes part of its result, and so is saved with it. */
function adaptTool(tool: Loose): Loose {
  if (typeof tool.invoke !== "function") return tool;
  async function invoke(call: unknown, config: Loose): Promise<unknown> {
    const sent: Entry[] = [];
    const configurable = { ...config.configurable, ...privateKeys(config.state, config.state, sent) };
    return withSent(await tool.invoke(call, { ...config, configurable }), sent);
  }
  return Object.create(tool, { invoke: { value: invoke } });
}

/**
 * Whether a `piiMiddleware` checks replies in this run. Its options are private and the context can override them, so
 * its hook is tried on an empty history, which it reads only if `applyToOutput` is on.
 */
async function checksOutput(middleware: Loose, runtime: Runtime): Promise<boolean> {
  let wasRead = false;
  const state = {
    get messages(): never[] {
      wasRead = true;
      return [];
    },
  };
  await (middleware.afterModel.hook ?? middleware.afterModel)(state, runtimeFor(middleware, runtime));
  return wasRead;
}

const isPiiMiddleware = ({ name, afterModel }: Loose): boolean =>
  String(name).startsWith("PIIMiddleware[") && afterModel !== undefined;

/** Middleware that LangChain's `createMiddleware` made, as Pawl's. Any other stays as it is. */
export function fromLangChain(middleware: unknown): unknown {
  if (!(BRAND in Object(middleware))) return middleware;
  // A hook is no node here, and its input is never traced, so a `tracePolicy` has nothing to hide.
  const { [BRAND]: _brand, tracePolicy: _policy, ...fields } = middleware as Loose & { [BRAND]: true };
  const given: Loose = defined(fields);
  return defined({
    ...(isPiiMiddleware(given) && { holdReply: (runtime: Runtime) => checksOutput(given, runtime) }),
    ...given,
    ...Object.fromEntries(PHASES.filter((phase) => given[phase]).map((phase) => [phase, adaptHook(given, phase)])),
    stateSchema: toOwnState(given.name, given.stateSchema),
    tools: given.tools?.map(adaptTool),
    wrapModelCall: given.wrapModelCall && adaptModelWrapper(given),
    wrapToolCall: given.wrapToolCall && adaptToolWrapper(given),
  });
}
