import { type Codec, toColumn } from "@pawl/storage";
import type { Keep, PackedEntry } from "../saver/packer.ts";
import { digest, namespaceKey, noRows, type Rows } from "./tables.ts";

/** A row of `pawl_versions`, with the saver's own copy of its value. */
export interface StoredVersion {
  readonly seq: number;
  readonly value: unknown;
  /** About how many characters must be read to work the value out. */
  readonly cost: number;
  /** Deltas may be added until `cost` reaches this. Then the whole value is measured, to see if it is cheaper to write. */
  readonly limit: number;
}

/** What reading one more row costs, in characters. */
export const ROW_COST = 64;

/** A chain may cost twice what its value does, and this much more. */
const SLACK = 16 * ROW_COST;

/** A string of this many characters is kept once for each thread. */
const MIN_BLOB_LENGTH = 256;

/** Turns packed entries into a thread's next rows. */
export class RowWriter {
  readonly rows: Rows = noRows();
  /** The number of the next row. */
  seq: number;
  /** The characters that have been encoded, blobs included. */
  size = 0;
  readonly #codec: Codec;
  readonly #storedBlobs: ReadonlySet<string>;
  readonly #newBlobs = new Set<string>();

  constructor(codec: Codec, seq: number, storedBlobs: ReadonlySet<string>) {
    this.#codec = codec;
    this.seq = seq;
    this.#storedBlobs = storedBlobs;
  }

  /** Writes a delta, or the whole value once its chain costs much more to read than that. */
  readonly keep: Keep<StoredVersion> = (value, change) => {
    const seq = this.seq++;
    if (change !== undefined) {
      const cost = change.base.cost + this.#measure(change.delta);
      // Measuring the whole value takes linear time, so it is put off until the chain has grown by a quarter.
      const limit = cost <= change.base.limit ? change.base.limit : 2 * this.#measure(value) + SLACK;
      if (cost <= limit) {
        this.rows.versions.push({ seq, base: change.base.seq, body: this.encode(change.delta) });
        return { seq, value, cost, limit: limit === change.base.limit ? limit : Math.max(limit, 1.25 * cost) };
      }
    }
    const before = this.size;
    this.rows.versions.push({ seq, base: null, body: this.encode(value) });
    const cost = ROW_COST + this.size - before;
    return { seq, value, cost, limit: 2 * cost + SLACK };
  };

  readonly write = ({ ns, checkpointId, body, refs: links }: PackedEntry<StoredVersion>): void => {
    const id = toColumn(checkpointId);
    const refs = JSON.stringify(links.map(([place, { seq }]) => [place, seq]));
    if ("kind" in body) {
      this.rows.log.push({ seq: this.seq++, checkpoint: id, body: this.encode(body), refs });
      return;
    }
    const fields: Record<string, unknown> = {};
    for (const key of Object.keys(body) as (keyof typeof body)[]) {
      if (key !== "id" && body[key] !== undefined) fields[key] = body[key];
    }
    this.rows.checkpoints.push({ seq: this.seq++, id, ns: namespaceKey(ns), body: this.encode(fields), refs });
  };

  /** A value's text. Its large strings become rows of their own. */
  encode(value: unknown): string {
    const keep = (body: string): string => {
      const hash = digest(body);
      this.size += body.length;
      if (!this.#storedBlobs.has(hash) && !this.#newBlobs.has(hash)) {
        this.#newBlobs.add(hash);
        this.rows.blobs.push({ seq: this.seq++, hash, body });
      }
      return hash;
    };
    const text = this.#codec.encode(value, { blobs: { minLength: MIN_BLOB_LENGTH, keep } });
    this.size += text.length;
    return text;
  }

  #measure(value: unknown): number {
    let size = ROW_COST;
    const keep = (body: string): string => {
      size += body.length;
      return "";
    };
    const text = this.#codec.encode(value, { blobs: { minLength: MIN_BLOB_LENGTH, keep } });
    return size + text.length;
  }
}
