import { type Embeddings, embeddingClient } from "@pawl/models";
import { ToolDefinitionError } from "../errors.ts";
import { keywordRanking, type Ranking } from "./keyword-ranking.ts";
import { meaningRanking } from "./meaning-ranking.ts";
import { type SearchableTool, toolText } from "./tool-text.ts";

/** How tools are indexed. */
export interface ToolIndexOptions {
  /** Adds search by meaning to search by keywords. */
  embeddings?: Embeddings;
}

/** Finds the tools that suit a request. */
export interface ToolIndex<Entry extends SearchableTool = SearchableTool> {
  /** The best tools first; 5 at most by default. A tool whose name is the whole query comes first. */
  search(query: string, options?: { limit?: number }): Promise<Entry[]>;
}

/** Of a longer query, the start and the end are read: a request tends to come before or after what it quotes. */
const MAX_QUERY_LENGTH = 20_000;

/** The constant of reciprocal rank fusion, from Cormack, Clarke and Büttcher (2009). */
const FUSION_CONSTANT = 60;

function fuse(rankings: number[][]): number[] {
  const scores = new Map<number, number>();
  for (const ranking of rankings) {
    for (const [rank, position] of ranking.entries()) {
      scores.set(position, (scores.get(position) ?? 0) + 1 / (FUSION_CONSTANT + rank + 1));
    }
  }
  return [...scores].sort(([, a], [, b]) => b - a).map(([position]) => position);
}

const shorten = (query: string): string =>
  query.length > MAX_QUERY_LENGTH
    ? `${query.slice(0, MAX_QUERY_LENGTH / 2)} ${query.slice(-MAX_QUERY_LENGTH / 2)}`
    : query;

/** Indexes tools by their names, descriptions and parameters. The work is done at the first search. */
export function createToolIndex<Entry extends SearchableTool>(
  tools: readonly Entry[],
  { embeddings }: ToolIndexOptions = {},
): ToolIndex<Entry> {
  if (!Array.isArray(tools) || !tools.every((tool) => typeof tool?.name === "string")) {
    throw new ToolDefinitionError("createToolIndex takes a list of tools, each with a name.");
  }
  const client = embeddings === undefined ? undefined : embeddingClient(embeddings);
  if (embeddings !== undefined && client === undefined) {
    throw new ToolDefinitionError(
      "embeddings must be an AI SDK embedding model, LangChain embeddings, or a function from texts to vectors.",
    );
  }
  const entries: Entry[] = [...tools];
  const byName = new Map(entries.map(({ name }, position) => [name, position]));
  let building: Promise<Ranking[]> | undefined;

  function rankings(): Promise<Ranking[]> {
    if (building) return building;
    const texts = entries.map(toolText);
    building = Promise.all([keywordRanking(texts), ...(client ? [meaningRanking(texts, client)] : [])]);
    // Do not cache a failed embedding, so that the next search tries again.
    building.catch(() => {
      building = undefined;
    });
    return building;
  }

  return {
    async search(query, { limit = 5 } = {}) {
      if (typeof query !== "string" || !Number.isInteger(limit) || limit < 0) {
        throw new ToolDefinitionError("Search a tool index with a string, and a whole limit of 0 or more.");
      }
      const text = shorten(query.trim());
      if (text === "" || limit === 0 || entries.length === 0) return [];
      const ranked = fuse(await Promise.all((await rankings()).map((rank) => rank(text))));
      const named = byName.get(text);
      const best = named === undefined ? ranked : [named, ...ranked.filter((position) => position !== named)];
      return best.slice(0, limit).map((position) => entries[position] as Entry);
    },
  };
}
