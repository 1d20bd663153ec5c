import type {
  Client,
  Prompt,
  ReadResourceResult,
  RequestOptions,
  Resource,
  ResourceTemplateType,
} from "@modelcontextprotocol/client";
import { checkOptions, didYouMean } from "@pawl/base";
import { currentTask } from "@pawl/graph";
import { AIMessage, type BaseMessage, HumanMessage } from "@pawl/messages";
import { toContent } from "../calls/tool-output.ts";
import type { ServerLink } from "../connection/server-link.ts";
import { McpOptionError, McpRequestError } from "../errors.ts";

/** Options of a request for resources or prompts. */
export interface McpRequestOptions {
  /** Within a run, this defaults to the signal of the node or tool. */
  signal?: AbortSignal;
}

/** What servers offer besides tools. Each method takes the name that the server has in `connectMcp`. */
export interface McpResourcesAndPrompts {
  /** Empty for a server that has none. */
  listResources(server: string, options?: McpRequestOptions): Promise<Resource[]>;
  /** The patterns of URIs that can be read, though they are not listed. */
  listResourceTemplates(server: string, options?: McpRequestOptions): Promise<ResourceTemplateType[]>;
  /** The resource's parts, each with its `text`, or with base64 as `blob`. */
  readResource(server: string, uri: string, options?: McpRequestOptions): Promise<ReadResourceResult["contents"]>;
  /** Empty for a server that has none. */
  listPrompts(server: string, options?: McpRequestOptions): Promise<Prompt[]>;
  /** The prompt, filled in, as messages for a model or an agent. */
  getPrompt(
    server: string,
    name: string,
    args?: Record<string, string>,
    options?: McpRequestOptions,
  ): Promise<BaseMessage[]>;
}

export function resourcesAndPrompts(links: readonly ServerLink[]): McpResourcesAndPrompts {
  async function ask<Result>(
    server: string,
    what: string,
    options: McpRequestOptions = {},
    send: (client: Client, options: RequestOptions) => Promise<Result>,
  ): Promise<Result> {
    checkOptions(options, ["signal"], "An MCP request", (message) => new McpOptionError(message));
    const link = links.find(({ name }) => name === server);
    if (link === undefined) {
      const names = links.map(({ name }) => name);
      const hint = didYouMean(String(server), names) || ` The names are: ${names.join(", ")}.`;
      throw new McpOptionError(`No MCP server is named ${JSON.stringify(server)}.${hint}`);
    }
    const { signal = currentTask()?.signal } = options;
    return await link.request({
      what: `the request for ${what}`,
      signal,
      send({ client, router }) {
        const work = () => send(client, { signal, timeout: link.server.timeout });
        return router?.sendAlone(work) ?? work();
      },
      failed: (message, cause) => new McpRequestError(server, `did not give ${what}: ${message}`, { cause }),
    });
  }

  // The SDK logs to the console when it is asked for a list that the server does not have.
  const has = (client: Client, kind: "resources" | "prompts") => client.getServerCapabilities()?.[kind] !== undefined;

  return {
    listResources: (server, options) =>
      ask(server, "its resources", options, async (client, how) =>
        has(client, "resources") ? (await client.listResources(undefined, how)).resources : [],
      ),
    listResourceTemplates: (server, options) =>
      ask(server, "its resource templates", options, async (client, how) =>
        has(client, "resources") ? (await client.listResourceTemplates(undefined, how)).resourceTemplates : [],
      ),
    readResource: (server, uri, options) =>
      ask(
        server,
        `the resource ${uri}`,
        options,
        async (client, how) => (await client.readResource({ uri }, how)).contents,
      ),
    listPrompts: (server, options) =>
      ask(server, "its prompts", options, async (client, how) =>
        has(client, "prompts") ? (await client.listPrompts(undefined, how)).prompts : [],
      ),
    async getPrompt(server, name, args = {}, options) {
      const { messages } = await ask(server, `the prompt ${name}`, options, (client, how) =>
        client.getPrompt({ name, arguments: args }, how),
      );
      return messages.map(({ role, content: block }) => {
        const { content } = toContent([block]);
        return role === "user" ? new HumanMessage({ content }) : new AIMessage({ content });
      });
    },
  };
}
