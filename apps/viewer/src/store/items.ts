import type { Json } from "@pawl/trace/format";
import { type Client, isRefusal } from "../server/client.ts";
import type { StoreItem } from "../server/resources.ts";
import { differencesOf } from "../values/differences.ts";

/** Where an item is. */
export type Address = Pick<StoreItem, "namespace" | "key">;

/** What was at an address in place of what a change expected: another item, or none. */
export interface Conflict {
  theirs: StoreItem | null;
}

/** Changes items only while they are as the person saw them. Each method gives the conflict, if there was one. */
export class Items {
  readonly #client: Client;
  /** Whether the server checks and writes at once. Otherwise the page looks first. */
  readonly versioned: boolean;

  constructor(client: Client, versioned: boolean) {
    this.#client = client;
    this.versioned = versioned;
  }

  /** Saves a value in place of `seen`. It is an edit of the JSON of `edited`, which may since have been replaced. */
  put(
    address: Address,
    seen: StoreItem | null,
    value: unknown,
    edited: StoreItem | undefined,
  ): Promise<Conflict | undefined> {
    const replaces = seen !== null;
    return this.#change("PUT", address, seen, {
      value,
      keep_types: replaces && edited !== undefined,
      typed_copy: seen === edited ? undefined : edited?.typed_copy,
      keep_settings: replaces && this.versioned,
    });
  }

  async remove(seen: StoreItem): Promise<Conflict | undefined> {
    const conflict = await this.#change("DELETE", seen, seen, {});
    return conflict?.theirs ? conflict : undefined;
  }

  async #read({ namespace, key }: Address): Promise<StoreItem | null> {
    const query = new URLSearchParams({ namespace: JSON.stringify(namespace), key, refresh_ttl: "false" });
    const found = await this.#client.send<StoreItem | null>("GET", `store/items?${query}`);
    // The server's auth may have put labels before the namespace, and would do so again.
    return found && { ...found, namespace };
  }

  async #change(
    method: string,
    address: Address,
    seen: StoreItem | null,
    fields: object,
  ): Promise<Conflict | undefined> {
    if (!this.versioned) {
      const theirs = await this.#read(address);
      if (differencesOf(seen?.value as Json, theirs?.value as Json).length > 0) return { theirs };
    }
    const { namespace, key } = address;
    const condition = this.versioned && { if_version: seen?.version ?? null };
    try {
      return await this.#client.send(method, "store/items", { namespace, key, ...fields, ...condition });
    } catch (error) {
      if (isRefusal(error, 409)) return { theirs: await this.#read(address) };
      throw error;
    }
  }
}
