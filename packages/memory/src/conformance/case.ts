import type { BaseStore } from "@pawl/graph";
import type { StoreOptions } from "../store/store.ts";

/** Makes a new, empty store with the given options. */
export type StoreFactory = (options: StoreOptions) => BaseStore | Promise<BaseStore>;

/** Opens a store that is stopped when the case ends. */
export type Open = (options?: StoreOptions) => Promise<BaseStore>;

/** Cases by name. */
export type StoreCases = Record<string, (open: Open) => Promise<void>>;

/** The keys of a search's results. */
export async function keysOf(items: Promise<{ key: string }[]>): Promise<string[]> {
  return (await items).map((item) => item.key);
}

/** Puts each value under its name, in order. */
export async function putAll(store: BaseStore, values: Record<string, object>): Promise<void> {
  await store.batch(Object.entries(values).map(([key, value]) => ({ namespace: ["n"], key, value })));
}
