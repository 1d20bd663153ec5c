import { BLOCK_BYTES, type BlockDots, blockDots } from "./dot-products.ts";

/** What a table keeps of an item. */
export type Vectors = { model: string | null; vectors: readonly Float32Array[] };

type Query = { vector: Float32Array; comparable: ReadonlySet<string> };

/** Items that may be among the best. No other scores above `ceiling`. */
export type Candidates<Id> = { ids: Id[]; ceiling: number };

/** Each row's numbers as bytes, what to multiply them by, and how far that is from the vector. A free row has scale NaN. */
type Block = { bytes: Int8Array; scales: Float64Array; errors: Float64Array };

/** About what the maps and lists take for an item. */
const ITEM_BYTES = 200;

/** Covers the rounding of floats, and unit vectors whose length is not quite 1. */
const SLACK = 1e-5;

/** With more near ties than this, a shortlist saves little. */
const MAX_TIES = 4000;

/** Rounds `vector / scale` into `target`, and gives the length of what that lost. */
function quantize(vector: Float32Array, scale: number, target: Int8Array | Int16Array, start: number): number {
  const inverse = scale === 0 ? 0 : 1 / scale;
  let lost = 0;
  for (let at = 0; at < vector.length; at++) {
    const number = vector[at] as number;
    const rounded = Math.floor(number * inverse + 0.5);
    target[start + at] = rounded;
    lost += (number - rounded * scale) * (number - rounded * scale);
  }
  return Math.sqrt(lost);
}

function largestOf(vector: Float32Array): number {
  let largest = 0;
  for (let at = 0; at < vector.length; at++) largest = Math.max(largest, Math.abs(vector[at] as number));
  return largest;
}

/**
 * Vectors at one byte a number. A score from them is off by at most the length of what rounding lost, so the table can
 * name a few items that are sure to include the best. The caller scores those exactly.
 */
export class VectorTable<Id> {
  readonly #dims: number;
  readonly #width: number;
  readonly #rowsPerBlock: number;
  readonly #blocks: Block[] = [];
  /** The item of each row. */
  readonly #owners: (Id | undefined)[] = [];
  readonly #freeRows: number[] = [];
  readonly #items = new Map<Id, { model: string; rows: number[] }>();
  readonly #itemsByModel = new Map<string, { model: string; count: number }>();

  constructor(dims: number) {
    this.#dims = dims;
    this.#width = Math.ceil(dims / 16) * 16;
    this.#rowsPerBlock = Math.floor(BLOCK_BYTES / this.#width);
  }

  get bytes(): number {
    return this.#blocks.length * (BLOCK_BYTES + 32 * this.#rowsPerBlock) + this.#items.size * ITEM_BYTES;
  }

  /** Replaces an item's vectors, or with `undefined` removes them. */
  set(id: Id, item: Vectors | undefined): void {
    this.#remove(id);
    if (!item?.model) return;
    const tally = this.#itemsByModel.get(item.model) ?? { model: item.model, count: 0 };
    tally.count++;
    this.#itemsByModel.set(tally.model, tally);
    const fitting = item.vectors.filter(({ length }) => length === this.#dims);
    this.#items.set(id, { model: tally.model, rows: fitting.map((vector) => this.#addRow(id, vector)) });
  }

  /** The items that may own the best `count` vectors. Gives none if the table holds another model's, or too many tie. */
  candidates({ vector, comparable }: Query, count: number): Candidates<Id> | undefined {
    for (const model of this.#itemsByModel.keys()) if (!comparable.has(model)) return undefined;
    // As fine as 16 bits allow, short of letting a sum of products overflow 32.
    const total = vector.reduce((sum, number) => sum + Math.abs(number), 0);
    const scale = Math.max(largestOf(vector) / 32_767, (total * 127) / 2 ** 30);
    const query = new Int16Array(this.#width);
    const queryError = 2 * quantize(vector, scale, query, 0) + SLACK;
    const dots = blockDots() as BlockDots;
    let found: { row: number; least: number; most: number }[] = [];
    let ceiling = Number.NEGATIVE_INFINITY;
    const prune = (): void => {
      ceiling = found.sort((left, right) => right.least - left.least)[count - 1]?.least ?? ceiling;
      found = found.filter(({ most }) => most >= ceiling);
    };
    let pruneAt = 2 * count;
    for (const [place, { bytes, scales, errors }] of this.#blocks.entries()) {
      const sums = dots(query, bytes);
      for (let at = 0; at < scales.length; at++) {
        const score = (sums[at] as number) * (scales[at] as number) * scale;
        const error = (errors[at] as number) + queryError;
        if (score + error >= ceiling) {
          found.push({ row: place * scales.length + at, least: score - error, most: score + error });
        }
      }
      if (found.length < pruneAt) continue;
      prune();
      pruneAt = 2 * found.length;
    }
    prune();
    if (found.length > count + MAX_TIES) return undefined;
    // Items without vectors rank last and are not in the table. With a ceiling of -1, a page that is not full falls back to a scan.
    return { ids: [...new Set(found.map(({ row }) => this.#owners[row] as Id))], ceiling: Math.max(ceiling, -1) };
  }

  #addRow(id: Id, vector: Float32Array): number {
    const row = this.#freeRows.pop() ?? this.#owners.length;
    this.#owners[row] = id;
    const [block, at] = this.#locate(row);
    const scale = largestOf(vector) / 127;
    block.scales[at] = scale;
    block.errors[at] = quantize(vector, scale, block.bytes, at * this.#width);
    return row;
  }

  #remove(id: Id): void {
    const item = this.#items.get(id);
    if (!item) return;
    this.#items.delete(id);
    const tally = this.#itemsByModel.get(item.model);
    if (tally && --tally.count === 0) this.#itemsByModel.delete(item.model);
    for (const row of item.rows) {
      const [block, at] = this.#locate(row);
      block.scales[at] = Number.NaN;
      this.#owners[row] = undefined;
      this.#freeRows.push(row);
    }
  }

  #locate(row: number): [Block, number] {
    const rows = this.#rowsPerBlock;
    const place = Math.floor(row / rows);
    this.#blocks[place] ??= {
      bytes: new Int8Array(rows * this.#width),
      scales: new Float64Array(rows).fill(Number.NaN),
      errors: new Float64Array(rows),
    };
    return [this.#blocks[place], row % rows];
  }
}
