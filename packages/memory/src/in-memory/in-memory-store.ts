import { Codec } from "@pawl/storage";
import type { Address, Change, Embedding, ItemRow, Shortlist, StoreBackend } from "../backend/backend.ts";
import type { IndexReader } from "../backend/term-index.ts";
import { type ItemTerms, termsOfChanges } from "../backend/terms.ts";
import { StoreConflictError } from "../items/errors.ts";
import { justAfter } from "../items/namespace.ts";
import { checkStoreOptions } from "../requests/requests.ts";
import { STORE_OPTIONS, Store, type StoreOptions } from "../store/store.ts";
import { Deadlines } from "./deadlines.ts";
import { MemoryIndex } from "./memory-index.ts";
import { MemoryVectors } from "./memory-vectors.ts";
import { SortedStrings } from "./sorted-strings.ts";

class MemoryBackend implements StoreBackend {
  /** Rows by path and key. A Map keeps its first insertion's place, which is the order that `scan` promises. */
  readonly #namespaces = new Map<string, Map<string, ItemRow>>();
  readonly #vectors = new MemoryVectors();
  readonly #paths = new SortedStrings();
  readonly #deadlines = new Deadlines<ItemRow>();
  readonly #index = new MemoryIndex();
  readonly #codec: Codec;

  constructor(codec: Codec) {
    this.#codec = codec;
  }

  read({ path, key }: Address, now: number): ItemRow | undefined {
    const row = this.#namespaces.get(path)?.get(key);
    return row && !this.#expire(row, now) ? row : undefined;
  }

  write(changes: readonly Change[], now: number): void {
    for (const change of changes) {
      if (change.ifVersion === undefined) continue;
      if ((this.read(change, now)?.version ?? null) !== change.ifVersion) throw new StoreConflictError(change);
    }
    const terms = termsOfChanges(changes, this.#codec);
    for (const change of changes) {
      const old = this.read(change, now);
      if (change.text === null) {
        if (old) this.#remove(old);
        continue;
      }
      const { path, key, text, fields, vectors, model, lifetime, version } = change;
      const row = {
        path,
        key,
        text,
        fields,
        vectors,
        model,
        lifetime,
        version,
        createdAt: old?.createdAt ?? now,
        updatedAt: now,
      };
      this.#rowsAt(path).set(key, row);
      this.#index.add(row, terms.get(change) as ItemTerms, old);
      const kept = old && change.keepSettings ? this.#deadlines.get(old) : undefined;
      if (old) this.#deadlines.delete(old);
      if (lifetime !== null) this.#deadlines.set(row, kept ?? now + lifetime);
      this.#vectors.add(row, old);
    }
  }

  *scan(prefix: string, pageSize: number, now: number): Iterable<ItemRow[]> {
    let page: ItemRow[] = [];
    for (const path of this.#pathsFrom(prefix, prefix)) {
      for (const row of this.#liveRows(path, now)) {
        if (page.push(row) < pageSize) continue;
        yield page;
        page = [];
      }
    }
    yield page;
  }

  readIndex<T>(prefix: string, now: number, work: (reader: IndexReader) => Promise<T>): Promise<T> {
    this.sweep(now);
    return work(this.#index.reader(prefix, (pageSize) => this.scan(prefix, pageSize, now)));
  }

  paths(prefix: string, from: string, limit: number, now: number): string[] {
    const paths: string[] = [];
    for (const path of this.#pathsFrom(prefix, from)) {
      if (!this.#liveRows(path, now).next().done && paths.push(path) === limit) break;
    }
    return paths;
  }

  async shortlist(prefix: string, query: Embedding, count: number, now: number): Promise<Shortlist | undefined> {
    const found = this.#vectors.shortlist(prefix, query, count, (pageSize) => this.scan(prefix, pageSize, now));
    return found && { ...found, rows: found.rows.filter((row) => !this.#expire(row, now)) };
  }

  refresh(addresses: readonly Address[], now: number): void {
    for (const address of addresses) {
      const row = this.read(address, now);
      if (row?.lifetime) this.#deadlines.set(row, now + row.lifetime);
    }
  }

  sweep(now: number): number {
    let freed = 0;
    for (const row of this.#deadlines.expired(now)) if (this.#expire(row, now)) freed++;
    return freed;
  }

  /** Looks each path up afresh, because other calls may write between two pages of a scan. */
  *#pathsFrom(prefix: string, from: string): Generator<string> {
    let path = this.#paths.firstFrom(from);
    for (; path?.startsWith(prefix); path = this.#paths.firstFrom(justAfter(path))) yield path;
  }

  *#liveRows(path: string, now: number): Generator<ItemRow> {
    for (const row of this.#namespaces.get(path)?.values() ?? []) if (!this.#expire(row, now)) yield row;
  }

  #rowsAt(path: string): Map<string, ItemRow> {
    let rows = this.#namespaces.get(path);
    if (!rows) {
      rows = new Map();
      this.#namespaces.set(path, rows);
      this.#paths.add(path);
    }
    return rows;
  }

  /** Removes the row if its time is up, and says whether it was. */
  #expire(row: ItemRow, now: number): boolean {
    if (row.lifetime === null || (this.#deadlines.get(row) as number) > now) return false;
    this.#remove(row);
    return true;
  }

  #remove(row: ItemRow): void {
    const rows = this.#rowsAt(row.path);
    rows.delete(row.key);
    this.#index.remove(row);
    this.#deadlines.delete(row);
    this.#vectors.remove(row);
    if (rows.size > 0) return;
    this.#namespaces.delete(row.path);
    this.#paths.delete(row.path);
  }
}

/** A store that lasts as long as the process. */
export class InMemoryStore extends Store {
  constructor(options?: StoreOptions) {
    checkStoreOptions(options, STORE_OPTIONS, "InMemoryStore");
    super(new MemoryBackend(new Codec(options?.classes)), options);
  }
}
