import { newId } from "@pawl/base";
import { dot } from "@pawl/models";
import type { Codec } from "@pawl/storage";
import type { ItemRow, StoreBackend } from "../backend/backend.ts";
import type { Embedder } from "./embedder.ts";

/** Two vectors of one text are at least this similar if one model made both, whatever its run-to-run noise. */
const SAME_MODEL = 0.99;

/** How many of a tag's oldest items are embedded again to test it, and as many of its newest. */
const SAMPLE_SIZE = 4;

/** "unknown" if no item could tell two models apart: it cannot be read here, or its vector is all zeros. */
type Verdict = "same" | "different" | "unknown";

/**
 * Says which stored vectors came from this store's model. A row's `model` column is its tag. A named model's tag is
 * its name. An unnamed model is recognised by its vectors: it gets a tag such as `1536 "" <id> ["text"]`, and a store that
 * meets a tag embeds a few of its items again. The tag holds the default field paths, since those may change too.
 */
export class ModelTags {
  /** The tags whose vectors can be compared with this model's. It only grows. */
  readonly comparable: Set<string> = new Set();
  readonly #embedder: Embedder;
  readonly #codec: Codec;
  #own: Promise<string> | undefined;

  constructor(embedder: Embedder, codec: Codec) {
    this.#embedder = embedder;
    this.#codec = codec;
    if (embedder.isNamed) this.comparable.add(embedder.model);
  }

  /** The tag for new vectors. An existing tag of the same model is reused, so that restarts add no tags. */
  own(backend: StoreBackend, now: number): Promise<string> {
    this.#own ??= this.#choose(backend, now).catch((error: unknown) => {
      this.#own = undefined;
      throw error;
    });
    return this.#own;
  }

  /** Tests the tags that are not known to be comparable. */
  async learn(backend: StoreBackend, now: number): Promise<void> {
    for (const tag of await this.#unnamedTags(backend)) {
      if (this.comparable.has(tag)) continue;
      const rows = (await backend.sample?.(tag, SAMPLE_SIZE, now)) ?? [];
      if (rows.length > 0 && (await this.#test(tag, rows)) !== "different") this.comparable.add(tag);
    }
  }

  /** Whether `reindex` may leave a row alone. Rows with neither name nor id may be from several models. */
  isCurrent(tag: string): boolean {
    return this.comparable.has(tag) && (this.#embedder.isNamed || this.#hasOwnFields(tag));
  }

  async #choose(backend: StoreBackend, now: number): Promise<string> {
    const { isNamed, model, fields } = this.#embedder;
    if (isNamed) return model;
    let own = `${model} ${newId()} ${JSON.stringify(fields)}`;
    for (const tag of await this.#unnamedTags(backend)) {
      if (!this.#hasOwnFields(tag)) continue;
      if ((await this.#test(tag, (await backend.sample?.(tag, SAMPLE_SIZE, now)) ?? [])) !== "same") continue;
      own = tag;
      break;
    }
    this.comparable.add(own);
    return own;
  }

  async #unnamedTags(backend: StoreBackend): Promise<string[]> {
    const { isNamed, model } = this.#embedder;
    return isNamed ? [] : ((await backend.models?.()) ?? []).filter((tag) => tag.startsWith(model));
  }

  #hasOwnFields(tag: string): boolean {
    return fieldsIn(tag) === JSON.stringify(this.#embedder.fields);
  }

  async #test(tag: string, rows: readonly ItemRow[]): Promise<Verdict> {
    const defaults: string[] | null = JSON.parse(fieldsIn(tag) ?? "null");
    const samples = rows.flatMap(({ text, fields, vectors }) => {
      try {
        return { vectors, texts: this.#embedder.textsOf(this.#codec.decode(text), fields ?? defaults) };
      } catch {
        // The value holds a class that this store has not registered.
        return [];
      }
    });
    const fresh = await this.#embedder.documents(samples.flatMap(({ texts }) => texts));
    // In any order, because imported items have their vectors in another.
    const agree = samples.every(({ vectors, texts }) =>
      vectors.every((stored) => texts.some((text) => isClose(stored, fresh.get(text) as Float32Array))),
    );
    if (!agree) return "different";
    return samples.some(({ vectors }) => !vectors.every(isZero)) ? "same" : "unknown";
  }
}

const fieldsIn = (tag: string): string | undefined => /^\d+ "" \S+ (.*)$/s.exec(tag)?.[1];

const isZero = (vector: Float32Array): boolean => vector.every((number) => number === 0);

const isClose = (left: Float32Array, right: Float32Array): boolean =>
  dot(left, right) >= SAME_MODEL || (isZero(left) && isZero(right));
