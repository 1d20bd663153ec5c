import { Command } from "@pawl/graph";
import { type BaseMessage, isAIMessage, isHumanMessage, isToolMessage } from "@pawl/messages";
import { createToolIndex, type RunnableTool, type ToolIndexOptions, tool } from "@pawl/tools";
import * as z from "zod/v4";
import { checkKeys, checkToolNames } from "../../check-options.ts";
import { AgentOptionError } from "../../errors.ts";
import { createMiddleware } from "../create-middleware.ts";
import type { AnyMiddleware } from "../types.ts";

/** How an agent with many tools chooses those that it offers. */
export interface ToolSearchOptions extends ToolIndexOptions {
  /** How many tools one request or search brings. Defaults to 5. */
  limit?: number;
  /** The most found tools to offer at once. Beyond it, the least recently needed are dropped. Defaults to 40. */
  maxTools?: number;
  /** The names of tools that are always on offer. */
  always?: readonly string[];
}

const SEARCH_TOOL = "search_tools";
const OWNER = "toolSearch";

/** A reply such as "yes, go ahead" needs the tools of the requests before it. */
const RECENT_REQUESTS = 3;
const MAX_SUMMARY_LENGTH = 200;

/** The tools that a search may show, if other middleware withheld some from the model call that asked for it. */
const stateSchema = z.object({ _searchableTools: z.array(z.string()).nullish() });

/** The tools that a message shows the model to have called or found. */
function toolsNamedIn(message: BaseMessage): string[] {
  if (isAIMessage(message)) return message.tool_calls?.map(({ name }) => name) ?? [];
  const isResult = isToolMessage(message) && message.name === SEARCH_TOOL && Array.isArray(message.artifact);
  return isResult ? message.artifact : [];
}

function listing(found: readonly RunnableTool[]): string {
  if (found.length === 0) return "No tool matches. Try other words.";
  const lines = found.map(({ name, description = "" }) => `- ${name}: ${description.slice(0, MAX_SUMMARY_LENGTH)}`);
  return `Found:\n${lines.join("\n")}`;
}

/**
 * Offers the model only the tools that suit the conversation, and a tool to search for more. What has been found is
 * read from the history, so it holds across turns, resumes and forks.
 */
export function toolSearchMiddleware(tools: readonly RunnableTool[], given: true | ToolSearchOptions): AnyMiddleware {
  const options = given === true ? {} : given;
  checkKeys(OWNER, options, ["embeddings", "limit", "maxTools", "always"]);
  const { embeddings, limit = 5, maxTools = Math.max(40, limit), always = [] } = options;
  if (!Number.isInteger(limit) || limit < 1 || !(maxTools >= limit) || !Array.isArray(always)) {
    const needs = "a whole limit of 1 or more, a maxTools of at least that, and a list of names as always";
    throw new AgentOptionError(OWNER, `${OWNER} needs ${needs}.`);
  }
  checkToolNames(
    OWNER,
    always,
    tools.map(({ name }) => name),
  );
  // A tool that the provider defines has no description to search, so it is always on offer.
  const searchable = tools.filter(({ name, extras }) => !always.includes(name) && !extras?.providerToolDefinition);
  const hidden = new Set<unknown>(searchable.map(({ name }) => name));
  const index = createToolIndex(searchable, { embeddings });
  const retrieved = new WeakMap<BaseMessage, string[]>();

  async function retrieve(request: BaseMessage): Promise<string[]> {
    const names = retrieved.get(request) ?? (await index.search(request.text, { limit })).map(({ name }) => name);
    retrieved.set(request, names);
    return names;
  }

  async function foundIn(history: readonly BaseMessage[]): Promise<Set<unknown>> {
    const found = new Set<unknown>();
    let requests = 0;
    for (let at = history.length - 1; at >= 0 && found.size < maxTools; at--) {
      const message = history[at] as BaseMessage;
      const isRecentRequest = isHumanMessage(message) && requests++ < RECENT_REQUESTS;
      for (const name of isRecentRequest ? await retrieve(message) : toolsNamedIn(message)) {
        if (hidden.has(name) && found.size < maxTools) found.add(name);
      }
    }
    return found;
  }

  const search = tool(
    async ({ query }, runtime) => {
      const allowed = (runtime.state as z.infer<typeof stateSchema> | undefined)?._searchableTools;
      const ranked = await index.search(query, { limit: allowed ? searchable.length : limit });
      const found = allowed ? ranked.filter(({ name }) => allowed.includes(name)).slice(0, limit) : ranked;
      return [listing(found), found.map(({ name }) => name)] as const;
    },
    {
      name: SEARCH_TOOL,
      description:
        "Find more tools. Only a few of the available tools are shown to you, so search before saying that something cannot be done. You can call the tools found in your next step.",
      schema: z.object({ query: z.string().describe("Keywords for what the tool should do, or its exact name") }),
      responseFormat: "content_and_artifact",
    },
  );

  return createMiddleware({
    name: OWNER,
    stateSchema,
    tools: [search],
    async wrapModelCall(request, handler) {
      const found = await foundIn(request.state.messages);
      const offered = request.tools.filter(({ name }) => !hidden.has(name) || found.has(name));
      const reply = await handler({ ...request, tools: offered });
      if (!toolsNamedIn(reply).includes(SEARCH_TOOL)) return reply;
      // The search runs in a later step, perhaps in another process, so what it may show goes in the state.
      const allowed = request.tools.flatMap(({ name }) => (hidden.has(name) ? [name as string] : []));
      const withholds = allowed.length < hidden.size;
      if (!withholds && !request.state._searchableTools) return reply;
      return new Command({ update: { _searchableTools: withholds ? allowed : null } });
    },
  });
}
