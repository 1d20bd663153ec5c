type Awaitable<T> = T | PromiseLike<T>;
type Vector = ArrayLike<number>;
type EmbedMany = (texts: string[]) => Awaitable<Vector[]>;

/** The common interface of all embedding models. LangChain's embeddings already match it. */
export type EmbeddingClient = { embedDocuments: EmbedMany; embedQuery(text: string): Awaitable<Vector> };

type AiSdkEmbeddingModel = {
  readonly maxEmbeddingsPerCall?: Awaitable<number | undefined>;
  doEmbed(options: { values: string[] }): PromiseLike<{ embeddings: Vector[] }>;
};

/** An AI SDK embedding model, LangChain embeddings, or a function from texts to vectors. */
export type Embeddings = AiSdkEmbeddingModel | EmbeddingClient | EmbedMany;

async function embedInCalls(model: AiSdkEmbeddingModel, texts: string[]): Promise<Vector[]> {
  const size = (await model.maxEmbeddingsPerCall) || texts.length;
  const calls: Vector[][] = [];
  for (let start = 0; start < texts.length; start += size) {
    calls.push((await model.doEmbed({ values: texts.slice(start, start + size) })).embeddings);
  }
  return calls.flat();
}

/** The client for `model`, or undefined if it is no embedding model. */
export function embeddingClient(model: Embeddings): EmbeddingClient | undefined {
  if (typeof model === "function") {
    return { embedDocuments: model, embedQuery: async (text) => (await model([text]))[0] as Vector };
  }
  if (typeof model !== "object" || model === null) return undefined;
  if ("embedDocuments" in model) return model;
  return "doEmbed" in model ? embeddingClient((texts) => embedInCalls(model, texts)) : undefined;
}

/** The dot product of two vectors of one length. For unit vectors it is their cosine similarity. */
export function dot(left: Float32Array, right: Float32Array): number {
  let sum = 0;
  for (let position = 0; position < left.length; position++)
    sum += (left[position] as number) * (right[position] as number);
  return sum;
}

/** The vector scaled to length 1, or undefined if it holds anything but finite numbers. */
export function toUnitVector(vector: Vector): Float32Array | undefined {
  const copy = Float32Array.from(vector);
  const length = Math.sqrt(dot(copy, copy));
  if (!Number.isFinite(length)) return undefined;
  return length === 0 ? copy : copy.map((number) => number / length);
}
