import { checkOptions, toJsonValue } from "@pawl/base";
import { type EmbeddingClient, type Embeddings, embeddingClient, toUnitVector } from "@pawl/models";
import { EmbeddingError, InvalidStoreArgumentError } from "../items/errors.ts";
import { checkFieldPaths, selectFields } from "../items/field-path.ts";

type Awaitable<T> = T | PromiseLike<T>;
type Vector = ArrayLike<number>;

/** Turns on search by meaning. */
export interface IndexConfig {
  /** How many numbers a vector has. */
  dims: number;
  /** An AI SDK embedding model, LangChain embeddings, or a function from texts to vectors. */
  embeddings: Embeddings;
  /** The field paths to embed, each on its own. Defaults to `["$"]`, the whole value as JSON. */
  fields?: readonly string[];
  /** The model's name, saved with each vector. Defaults to its own id. With neither, a model is known by its vectors. */
  model?: string;
}

/** Wraps every supported kind of embedding model. It gives unit vectors, so that cosine similarity is a dot product. */
export class Embedder {
  /** The length of the vectors and the model's name, as in `1536 "text-embedding-3-small"`. */
  readonly model: string;
  readonly isNamed: boolean;
  /** The field paths of items that were put with none. */
  readonly fields: readonly string[];
  readonly #dims: number;
  readonly #client: EmbeddingClient;

  constructor(index: IndexConfig) {
    const refusal = (message: string): Error => new InvalidStoreArgumentError("index", `is wrong: ${message}`);
    checkOptions(index, ["dims", "embeddings", "fields", "model"], "index", refusal);
    const { dims, embeddings, fields = ["$"], model } = index;
    if (!Number.isInteger(dims) || dims < 1) {
      throw new InvalidStoreArgumentError("index.dims", "must be the length of the model's vectors");
    }
    this.#dims = dims;
    this.fields = checkFieldPaths(fields, "index.fields");
    const client = embeddingClient(embeddings);
    if (client === undefined) {
      throw new InvalidStoreArgumentError(
        "index.embeddings",
        "must be an AI SDK embedding model, LangChain embeddings, or a function from texts to vectors",
      );
    }
    this.#client = client;
    const ids = [model, ...["modelId", "model", "modelName"].map((key) => Reflect.get(embeddings, key))];
    const name = ids.find((id) => typeof id === "string") ?? "";
    this.model = `${dims} ${JSON.stringify(name)}`;
    this.isNamed = name !== "";
  }

  /** The texts to embed for a value. Blank ones are left out, since providers refuse them. */
  textsOf(value: unknown, fields: readonly string[] | null): string[] {
    return selectFields(value, fields ?? this.fields)
      .map((part) =>
        typeof part === "object" ? JSON.stringify(toJsonValue(part, bytesAsCount), null, 2) : String(part),
      )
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
    const unit = toUnitVector(vector);
    if (unit === undefined) throw new EmbeddingError("gave a vector that holds something other than finite numbers.");
    return unit;
  }
}

/** Bytes mean nothing to an embedding model. */
function bytesAsCount(value: unknown): string | undefined {
  return ArrayBuffer.isView(value) ? `${value.byteLength} bytes` : undefined;
}

async function call<T>(embed: () => Awaitable<T>): Promise<T> {
  try {
    return await embed();
  } catch (error) {
    throw new EmbeddingError(`failed: ${error instanceof Error ? error.message : String(error)}`, { cause: error });
  }
}
