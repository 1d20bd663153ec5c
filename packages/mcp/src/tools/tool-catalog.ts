import type { Tool as ToolDefinition } from "@modelcontextprotocol/client";
import { isDeepStrictEqual, now } from "@pawl/base";
import { Elicitor } from "../calls/elicitor.ts";
import type { ServerLink } from "../connection/server-link.ts";
import { McpConnectionError } from "../errors.ts";
import { type McpTool, serverTool } from "./server-tool.ts";
import { toolNames } from "./tool-names.ts";

/** Not every server announces its changes, and an announcement can be lost with its stream. */
const MAX_LIST_AGE_MS = 60_000;
/** A server that did not list its tools is left alone for this long, so that it does not delay every model call. */
const BACK_OFF_MS = 10_000;

/** What is known of one server's tools. */
interface ServerTools {
  readonly link: ServerLink;
  readonly elicitor: Elicitor | undefined;
  /** By the server's name. One that was removed stays, so that its name never goes to another tool. */
  readonly known: Map<string, { definition: ToolDefinition; tool: McpTool }>;
  listed: ToolDefinition[];
  failedAt?: number;
}

/** The tools of all servers, as they change. A tool keeps its name, on which approval rules and threads rely. */
export class ToolCatalog {
  readonly #shelves: ServerTools[];
  readonly #made = new WeakSet<object>();
  /** As last listed. */
  tools: McpTool[] = [];

  constructor(links: readonly ServerLink[]) {
    this.#shelves = links.map((link) => ({
      link,
      elicitor: link.server.elicitation ? new Elicitor() : undefined,
      known: new Map(),
      listed: [],
    }));
  }

  /** Whether a tool is one of these, today's or an earlier one. */
  owns(tool: object): boolean {
    return this.#made.has(tool);
  }

  /** Asks every server, and throws if one does not answer. */
  async list(): Promise<McpTool[]> {
    await Promise.all(this.#shelves.map((shelf) => this.#load(shelf, 0)));
    return this.#rebuild();
  }

  /** Asks the servers whose lists may have changed. One that does not answer keeps its last list. */
  async current(): Promise<McpTool[]> {
    const due = this.#shelves.filter(({ failedAt }) => failedAt === undefined || now() - failedAt >= BACK_OFF_MS);
    await Promise.all(
      due.map((shelf) =>
        this.#load(shelf, MAX_LIST_AGE_MS).catch(() => {
          shelf.failedAt = now();
        }),
      ),
    );
    return this.#rebuild();
  }

  close(): void {
    for (const { elicitor } of this.#shelves) elicitor?.close();
  }

  async #load(shelf: ServerTools, maxAgeMs: number): Promise<void> {
    const { link } = shelf;
    shelf.listed = await link.request({
      what: "the listing of its tools",
      send: (session) => session.tools(maxAgeMs),
      failed: (_, cause) => new McpConnectionError(link.name, "did not list its tools", cause),
    });
    shelf.failedAt = undefined;
  }

  #rebuild(): McpTool[] {
    const added = this.#shelves.flatMap((shelf) =>
      shelf.listed.filter(({ name }) => !shelf.known.has(name)).map((definition) => ({ shelf, definition })),
    );
    const names = toolNames(
      added.map(({ shelf: { link }, definition: { name } }) => ({
        server: link.name,
        prefix: link.server.prefix ?? "",
        name,
      })),
      this.#shelves.flatMap(({ known }) => [...known.values()].map(({ tool }) => tool.name)),
    );
    for (const [at, { shelf, definition }] of added.entries()) this.#make(shelf, definition, names[at] as string);
    this.tools = this.#shelves.flatMap((shelf) =>
      shelf.listed.flatMap((definition) => {
        const entry = shelf.known.get(definition.name);
        if (entry === undefined) return [];
        return isDeepStrictEqual(entry.definition, definition)
          ? entry.tool
          : this.#make(shelf, definition, entry.tool.name);
      }),
    );
    return this.tools;
  }

  #make({ link, elicitor, known }: ServerTools, definition: ToolDefinition, name: string): McpTool {
    const tool = serverTool(link, definition, name, elicitor);
    known.set(definition.name, { definition, tool });
    this.#made.add(tool);
    return tool;
  }
}
