import { fingerprint, type Loose, newId, PawlError } from "@pawl/base";
import type { BaseStore, StateOf } from "@pawl/graph";
import * as z from "zod/v4";
import { type Tool, tool } from "../define/tool.ts";
import { ToolDefinitionError } from "../errors.ts";
import type { ToolRuntime } from "../tool-runtime.ts";
import { memoryNamespace } from "./memory-namespace.ts";

/** Where memories are kept. `Context` is a type, or the schema that declares it. */
export interface MemoryToolsOptions<Context = Loose> {
  /** The namespace for a run, such as `(context) => ["memories", context.userId]`. The model has no say in it. It may be called several times. */
  namespace: (context: StateOf<Context>) => readonly string[];
  /** The most memories that one search gives. Defaults to 10. */
  limit?: number;
}

/** `save_memory`, `search_memories` and `delete_memory`. */
export type MemoryTools = [
  save: Tool<{ text: string; id?: string }, string, "save_memory">,
  search: Tool<{ query?: string }, { id: string; text: unknown }[], "search_memories">,
  remove: Tool<{ id: string }, string, "delete_memory">,
];

const MAX_TEXT_LENGTH = 10_000;
const ID_LENGTH = 12;
const PAGE_SIZE = 100;

/**
 * The store and namespace of a run. A failure here is a bug in the program, so it stops the run instead of going to the
 * model.
 */
function locate<Context>(
  { namespace }: MemoryToolsOptions<Context>,
  { store, context }: ToolRuntime,
): [BaseStore, readonly string[]] {
  if (store === undefined) throw new ToolDefinitionError("Memory tools need a store. Give the agent or graph one.");
  return [store, memoryNamespace(namespace, context ?? {})];
}

/** A store also searches the namespaces below the one asked for, and those may be other people's. */
async function searchExactly(
  store: BaseStore,
  namespace: readonly string[],
  query: string | undefined,
  limit: number,
): Promise<{ id: string; text: unknown }[]> {
  const found: { id: string; text: unknown }[] = [];
  for (let offset = 0, size = Math.max(limit, PAGE_SIZE); found.length < limit; offset += size, size *= 2) {
    const page = await store.search(namespace, { query, limit: size, offset });
    for (const { namespace: labels, key, value } of page) {
      if (labels.length === namespace.length) found.push({ id: key, text: value.text ?? value });
    }
    if (page.length < size) break;
  }
  return found.slice(0, limit);
}

/**
 * A search by words misses "Prefers email" for the query "contact preference". The model would conclude from an empty
 * result that it knows nothing, so it gets the memories as if it had given no query.
 */
async function searchOrList(
  store: BaseStore,
  namespace: readonly string[],
  query: string | undefined,
  limit: number,
): Promise<{ id: string; text: unknown }[]> {
  const found = await searchExactly(store, namespace, query, limit);
  return found.length === 0 && query ? searchExactly(store, namespace, undefined, limit) : found;
}

async function requireMemory(store: BaseStore, namespace: readonly string[], id: string): Promise<void> {
  if (await store.get(namespace, id)) return;
  throw new PawlError("MEMORY_NOT_FOUND", `No memory has the id ${JSON.stringify(id)}. Search to find its id.`);
}

/** Tools with which a model saves, searches and deletes memories, in a namespace taken from the run's context. */
export function createMemoryTools<Context = Loose>(options: MemoryToolsOptions<Context>): MemoryTools {
  const limit = options?.limit ?? 10;
  if (typeof options?.namespace !== "function" || !Number.isInteger(limit) || limit < 1) {
    throw new ToolDefinitionError(
      'Call createMemoryTools({ namespace: (context) => ["memories", context.userId] }), with a whole limit of 1 or more if any.',
    );
  }

  const save = tool(
    async ({ text, id }, runtime) => {
      const [store, namespace] = locate(options, runtime);
      if (id) await requireMemory(store, namespace, id);
      // A call that is run again after a crash writes the same item, not a second one.
      const key = id || fingerprint(runtime.idempotencyKey ?? newId(), text).slice(0, ID_LENGTH);
      await store.put(namespace, key, { text }, ["text"]);
      return `Saved memory ${key}.`;
    },
    {
      name: "save_memory",
      description: "Save a fact or preference to remember in later conversations, or correct a saved one.",
      schema: z.object({
        text: z.string().trim().min(1).max(MAX_TEXT_LENGTH).describe("One fact, written to make sense on its own"),
        id: z.string().optional().describe("The id of a memory to replace. Leave out to add a new one"),
      }),
    },
  );

  const search = tool(({ query }, runtime) => searchOrList(...locate(options, runtime), query, limit), {
    name: "search_memories",
    description: "Search the facts and preferences saved in earlier conversations.",
    schema: z.object({ query: z.string().optional().describe("What to look for. Leave out to list memories") }),
  });

  const remove = tool(
    async ({ id }, runtime) => {
      const [store, namespace] = locate(options, runtime);
      await requireMemory(store, namespace, id);
      await store.delete(namespace, id);
      return `Deleted memory ${id}.`;
    },
    {
      name: "delete_memory",
      description: "Delete a saved memory that is wrong, or that the user wants forgotten.",
      schema: z.object({ id: z.string().describe("The id that search_memories gave") }),
    },
  );

  return [save, search, remove];
}
