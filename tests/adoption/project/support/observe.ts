import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { AIMessage, BaseMessage, ToolMessage } from "@langchain/core/messages";

/** Whether this project is on Pawl. */
export const adopted: boolean =
  createRequire(import.meta.url)("@langchain/langgraph/package.json").pawlStandIn === true;

const UUID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[0-9a-f]{32}\b|session_[0-9a-f]{8}|REDACTED_EMAIL_\w+/g;
const TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/g;

/** A message's real class, which `instanceof` does not tell: LangChain's goes by a mark that Pawl's classes have too. */
const classOf = (message: BaseMessage): string =>
  Object.prototype.isPrototypeOf.call(BaseMessage.prototype, message) || message.toJSON?.().lc === 1
    ? message.constructor.name
    : "not LangChain's";

/** A value as JSON, without what differs from one run to the next. */
export function plain(value: unknown): unknown {
  if (typeof value === "string") return value.replace(UUID, "ID").replace(TIME, "TIME");
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(plain);
  if (value instanceof Error) return { error: value.name, message: plain(value.message) };
  if (BaseMessage.isInstance(value)) {
    const calls = AIMessage.isInstance(value) && value.tool_calls?.map(({ id, name, args }) => ({ id, name, args }));
    const answer = ToolMessage.isInstance(value) && { answers: value.tool_call_id, failed: value.status === "error" };
    const { content, name } = value;
    return plain({ class: classOf(value), content, name, ...(calls && calls.length > 0 && { calls }), ...answer });
  }
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plain(member)]));
}

const observed: Record<string, unknown> = {};

/** Notes what some code gives. It must be the same on LangGraph.js and on Pawl. Code that throws fails the program. */
export async function observe(name: string, code: () => unknown): Promise<void> {
  if (name in observed) throw new Error(`"${name}" is observed twice.`);
  try {
    observed[name] = plain(await code()) ?? null;
  } catch (error) {
    console.error(`"${name}" failed:`, error);
    process.exitCode = 1;
  }
}

/** Code that only makes sense on Pawl, and asserts what it expects. */
export const onPawl = (name: string, code: () => unknown): Promise<void> =>
  observe(name, async () => void (adopted && (await code())));

process.on("exit", () => {
  if (process.env.OBSERVED) writeFileSync(process.env.OBSERVED, JSON.stringify(observed));
});

export async function collect<Item>(items: AsyncIterable<Item> | Promise<AsyncIterable<Item>>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of await items) all.push(item);
  return all;
}

/** For `streamEvents` v3, under which LangGraph.js turns the content of a reply into blocks, and Pawl leaves it. */
export const textsOf = (messages: BaseMessage[]): string[] => messages.map(({ type, text }) => `${type}: ${text}`);

export const thread = (thread_id: string) => ({ configurable: { thread_id } });

export const say = (content: string) => ({ messages: [{ role: "user" as const, content }] });

/** Records the runs that a tracer would show, as the paths from the root to each. */
export class RunTree extends BaseCallbackHandler {
  name = "run-tree";
  override awaitHandlers = true;
  readonly #paths = new Map<string, string>();
  readonly #shown: string[] = [];

  get paths(): string[] {
    return this.#shown.toSorted();
  }

  #add(id: string, parent: string | undefined, label: string | undefined): void {
    const above = parent === undefined ? "" : (this.#paths.get(parent) ?? "/unknown parent");
    this.#paths.set(id, label === undefined ? above : `${above}/${label}`);
    if (label !== undefined) this.#shown.push(`${above}/${label}`);
  }

  // biome-ignore lint/suspicious/noExplicitAny: the declared order of these parameters is not the real one.
  override handleChainStart(...[, , id, parent, tags, , , name]: any[]): void {
    // LangGraph.js also reports its own plumbing: writes, routers and the input.
    const plumbing =
      tags?.includes("langsmith:hidden") || /^(RunnableLambda|Branch<|ChannelWrite)/.test(name ?? "RunnableLambda");
    this.#add(id, parent, plumbing ? undefined : name);
  }

  override handleChatModelStart(_model: unknown, _messages: unknown, id: string, parent?: string): void {
    this.#add(id, parent, "model");
  }

  // biome-ignore lint/suspicious/noExplicitAny: as above.
  override handleToolStart(...[, , id, parent, , , name]: any[]): void {
    this.#add(id, parent, `tool ${name}`);
  }
}
