import type { Codec } from "@pawl/storage";
import type { ItemRow, StoreBackend } from "../backend/backend.ts";
import { InvalidStoreArgumentError } from "../items/errors.ts";
import { checkStoreOptions } from "../requests/requests.ts";
import type { Embedder } from "./embedder.ts";
import type { ModelTags } from "./model-tags.ts";

/** How far a `reindex` has come, in items. */
export interface ReindexProgress {
  /** Embedded and saved by this call. */
  done: number;
  /** `done`, and the items that are still to be embedded. */
  total: number;
}

/** Options of `reindex`. */
export interface ReindexOptions {
  /** How many items are embedded and saved at a time. Defaults to 100. */
  batchSize?: number;
  /** Called at the start, and after each batch is saved. */
  onProgress?: (progress: ReindexProgress) => unknown;
  /** Stops the work before the next batch. What was saved stays. */
  signal?: AbortSignal;
}

type Scope = { backend: StoreBackend; embedder: Embedder; tags: ModelTags; codec: Codec; clock: () => number };
type Stale = { row: ItemRow; texts: string[] };

const PAGE_SIZE = 1000;

/** Limits the passes, because a process with the old model could keep adding old vectors for ever. */
const MAX_PASSES = 3;

/** Embeds the items whose vectors are missing or from another model. Each row's tag is the only record of progress. */
export async function reindex(scope: Scope, options: ReindexOptions): Promise<ReindexProgress> {
  checkStoreOptions(options, ["batchSize", "onProgress", "signal"], "reindex");
  const { batchSize = 100, onProgress, signal } = options;
  if (!Number.isInteger(batchSize) || batchSize < 1) {
    throw new InvalidStoreArgumentError("batchSize", "must be a whole number, 1 or more");
  }
  if (onProgress !== undefined && typeof onProgress !== "function") {
    throw new InvalidStoreArgumentError("onProgress", "must be a function");
  }
  let done = 0;
  for (let pass = 0; ; pass++) {
    await scope.tags.learn(scope.backend, scope.clock());
    let total = done;
    for await (const batch of staleBatches(scope, PAGE_SIZE, signal)) total += batch.length;
    if (pass === 0) await onProgress?.({ done, total });
    if (total === done || pass === MAX_PASSES) return { done, total };
    for await (const batch of staleBatches(scope, batchSize, signal)) {
      signal?.throwIfAborted();
      const saved = await embedAndSave(batch, scope);
      done += saved;
      total = Math.max(done, total - (batch.length - saved));
      await onProgress?.({ done, total });
    }
  }
}

async function* staleBatches(scope: Scope, size: number, signal?: AbortSignal): AsyncGenerator<Stale[]> {
  const { backend, embedder, tags, codec, clock } = scope;
  let batch: Stale[] = [];
  for await (const page of backend.scan("", PAGE_SIZE, clock(), false)) {
    signal?.throwIfAborted();
    for (const row of page) {
      if (row.model !== null && tags.isCurrent(row.model)) continue;
      const texts = embedder.textsOf(codec.decode(row.text), row.fields);
      if ((row.model === null && texts.length === 0) || batch.push({ row, texts }) < size) continue;
      yield batch;
      batch = [];
    }
  }
  if (batch.length > 0) yield batch;
}

async function embedAndSave(batch: Stale[], { backend, embedder, tags, clock }: Scope): Promise<number> {
  const tag = await tags.own(backend, clock());
  const fresh = await embedder.documents(batch.flatMap(({ texts }) => texts));
  const rows = batch.map(({ row, texts }) => ({
    ...row,
    vectors: texts.map((text) => fresh.get(text) as Float32Array),
    model: texts.length > 0 ? tag : null,
  }));
  return (await backend.replaceVectors?.(rows)) ?? 0;
}
