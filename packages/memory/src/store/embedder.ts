import { EmbeddingError, InvalidStoreArgumentError } from "./errors.ts";
import { checkFieldPaths, selectFields } from "./field-path.ts";

type Awaitable<T> = T | PromiseLike<T>;
type Vector = ArrayLike<number>;
type EmbedMany = (texts: string[]) => Awaitable<Vector[]>;

type LangChainEmbeddings = { embedDocuments: EmbedMany; embedQuery(text: string): Awaitable<Vector> };

type AiSdkEmbeddingModel = {
  readonly maxEmbeddingsPerCall?: Awaitable<number | undefined>;
  doEmbed(options: { values: string[] }): PromiseLike<{ embeddings: Vector[] }>;
};

/** Turns on search by meaning. */
export interface IndexConfig {
  /** How many numbers a vector has. */
  dims: number;
  /** An AI SDK embedding model, LangChain embeddings, or a function from texts to vectors. */
  embeddings: AiSdkEmbeddingModel | LangChainEmbeddings | EmbedMany;
  /** The field paths to embed, each on its own. Defaults to `["$"]`, the whole value as JSON. */
  fields?: readonly string[];
  /** Saved with each vector, so that a change of model is noticed. Defaults to the model's own id; a function has none. */
  model?: string;
}

/** One face for every kind of embedding model. It gives unit vectors, so that cosine similarity is a dot product. */
export class Embedder {
  /** The length of the vectors and the model's name, as in `1536 "text-embedding-3-small"`. */
  readonly model: string;
  readonly #dims: number;
  readonly #fields: readonly string[];
  readonly #client: LangChainEmbeddings;

  constructor({ dims, embeddings, fields = ["$"], model }: IndexConfig) {
    if (!Number.isInteger(dims) || dims < 1) {
      throw new InvalidStoreArgumentError("index.dims", "must be the length of the model's vectors");
    }
    this.#dims = dims;
    this.#fields = checkFieldPaths(fields, "index.fields");
    this.#client = adapt(embeddings);
    const ids = [model, ...["modelId", "model", "modelName"].map((key) => Reflect.get(embeddings, key))];
    this.model = `${dims} ${JSON.stringify(ids.find((id) => typeof id === "string") ?? "")}`;
  }

  /** The texts to embed for a value. Blank ones are left out, since providers refuse them. */
  textsOf(value: unknown, fields: readonly string[] | null): string[] {
    return selectFields(value, fields ?? this.#fields)
      .map((part) => (typeof part === "object" ? JSON.stringify(part, readable, 2) : String(part)))
      .filter((text) => text.trim() !== "");
  }

  /** A vector for each distinct text. */
  async documents(texts: readonly string[]): Promise<Map<string, Float32Array>> {
    const distinct = [...new Set(texts)];
    if (distinct.length === 0) return new Map();
    const vectors = await call(() => this.#client.embedDocuments([...distinct]));
    if (vectors?.length !== distinct.length) {
      throw new EmbeddingError(
        `gave ${vectors?.length ?? "no"} vectors for ${distinct.length} texts. It must give one for each.`,
      );
    }
    return new Map(distinct.map((text, position) => [text, this.#unit(vectors[position])]));
  }

  async query(text: string): Promise<Float32Array> {
    return this.#unit(await call(() => this.#client.embedQuery(text)));
  }

  #unit(vector: Vector | undefined): Float32Array {
    if (vector?.length !== this.#dims) {
      throw new EmbeddingError(
        `gave a vector of ${vector?.length ?? "no"} numbers, but index.dims is ${this.#dims}. Make them agree.`,
      );
    }
    const unit = Float32Array.from(vector);
    const length = Math.sqrt(dot(unit, unit));
    if (!Number.isFinite(length))
      throw new EmbeddingError("gave a vector that holds something other than finite numbers.");
    return length === 0 ? unit : unit.map((number) => number / length);
  }
}

/** The dot product of two vectors of one length. */
export function dot(left: Float32Array, right: Float32Array): number {
  let sum = 0;
  for (let position = 0; position < left.length; position++)
    sum += (left[position] as number) * (right[position] as number);
  return sum;
}

function readable(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  if (ArrayBuffer.isView(value)) return `${value.byteLength} bytes`;
  return value instanceof Map || value instanceof Set ? [...value] : value;
}

async function call<T>(embed: () => Awaitable<T>): Promise<T> {
  try {
    return await embed();
  } catch (error) {
    throw new EmbeddingError(`failed: ${error instanceof Error ? error.message : String(error)}`, { cause: error });
  }
}

function adapt(model: IndexConfig["embeddings"]): LangChainEmbeddings {
  if (typeof model === "function") {
    return { embedDocuments: model, embedQuery: async (text) => (await model([text]))[0] as Vector };
  }
  if (typeof model === "object" && model !== null) {
    if ("embedDocuments" in model) return model;
    if ("doEmbed" in model) return adapt((texts) => embedInCalls(model, texts));
  }
  throw new InvalidStoreArgumentError(
    "index.embeddings",
    "must be an AI SDK embedding model, LangChain embeddings, or a function from texts to vectors",
  );
}

async function embedInCalls(model: AiSdkEmbeddingModel, texts: string[]): Promise<Vector[]> {
  const size = (await model.maxEmbeddingsPerCall) || texts.length;
  const calls: Vector[][] = [];
  for (let start = 0; start < texts.length; start += size) {
    calls.push((await model.doEmbed({ values: texts.slice(start, start + size) })).embeddings);
  }
  return calls.flat();
}
