import { errorText, PawlError } from "@pawl/base";
import { dot, type EmbeddingClient, toUnitVector } from "@pawl/models";
import type { Ranking } from "./keyword-ranking.ts";
import type { ToolText } from "./tool-text.ts";

/** Keeps a text within the input limit of common embedding models. */
const MAX_EMBEDDED_LENGTH = 4000;

/** The embedding model of a tool index failed, or gave unusable vectors. */
export class ToolSearchError extends PawlError {
  override name = "ToolSearchError";
  constructor(problem: string, options?: { cause?: unknown }) {
    super("TOOL_SEARCH_FAILED", `The embedding model of the tool index ${problem}`, options);
  }
}

async function unitVectors(
  embed: () => Promise<ArrayLike<number>[]>,
  count: number,
  dims?: number,
): Promise<Float32Array[]> {
  const vectors = await embed().catch((cause: unknown) => {
    throw new ToolSearchError(`failed: ${errorText(cause)}`, { cause });
  });
  const units = Array.from(vectors ?? [], (vector) => toUnitVector(vector ?? []));
  const length = dims ?? units[0]?.length;
  if (length && units.length === count && units.every((unit) => unit?.length === length))
    return units as Float32Array[];
  throw new ToolSearchError("must give one vector for each text, all of one length and of finite numbers.");
}

/** Ranks by cosine similarity. The tools are embedded once, here. */
export async function meaningRanking(texts: readonly ToolText[], client: EmbeddingClient): Promise<Ranking> {
  const documents = texts.map((text) => Object.values(text).join("\n").slice(0, MAX_EMBEDDED_LENGTH));
  const vectors = await unitVectors(async () => client.embedDocuments(documents), documents.length);
  return async (query) => {
    const embed = async () => [await client.embedQuery(query.slice(0, MAX_EMBEDDED_LENGTH))];
    const [target] = await unitVectors(embed, 1, vectors[0]?.length);
    return vectors
      .map((vector, position) => ({ position, similarity: dot(vector, target as Float32Array) }))
      .filter(({ similarity }) => similarity > 0)
      .sort((a, b) => b.similarity - a.similarity)
      .map(({ position }) => position);
  };
}
