import type { Database } from "@pawl/storage";
import { v5 } from "uuid";
import type { JsonObject } from "../protocol/json.ts";
import type { ConfigJson } from "../protocol/run-request.ts";
import type { ServedGraph } from "../settings/options.ts";
import { ownerColumn, tablesOf } from "./format.ts";

/** What a user chooses of an assistant. */
export interface AssistantFields {
  graphId: string;
  name: string;
  description: string | null;
  config: ConfigJson;
  context: JsonObject;
  metadata: JsonObject;
}

/** A graph with a name and defaults for its runs. */
export interface Assistant extends AssistantFields {
  id: string;
  version: number;
  /** Marks the assistant that each graph has, which everyone can use and no one can change. */
  builtIn?: true;
  createdAt: number;
  updatedAt: number;
}

/** The UUID namespace in which a graph's name gives its assistant the same id on every start. */
const GRAPH_IDS = "0b6f3c1e-5d0a-4f0e-9a77-7061776c0001";

const parse = ({ assistant }: { assistant: string }): Assistant => JSON.parse(assistant);

const born = (): Pick<Assistant, "version" | "createdAt" | "updatedAt"> => {
  const now = Date.now();
  return { version: 1, createdAt: now, updatedAt: now };
};

/** The graphs' own assistants, and those that users made. */
export class Assistants {
  readonly #db: Database;
  readonly #table: string;
  readonly #builtIn: Assistant[];

  constructor(db: Database, graphs: ReadonlyMap<string, ServedGraph>) {
    this.#db = db;
    this.#table = tablesOf(db).assistants;
    const common = { ...born(), config: {}, context: {}, metadata: { created_by: "system" }, builtIn: true } as const;
    this.#builtIn = [...graphs].map(([name, { description = null }]) => ({
      ...common,
      id: v5(name, GRAPH_IDS),
      graphId: name,
      name,
      description,
    }));
  }

  /** The assistant of an id or of a graph's name. */
  async get(id: string, owner: string | undefined): Promise<Assistant | undefined> {
    const builtIn = this.#builtIn.find((each) => each.id === id || each.graphId === id);
    if (builtIn !== undefined) return builtIn;
    const text = `select assistant, owner from ${this.#table} where id = $1`;
    const [row] = await this.#db.query<{ assistant: string; owner: string | null }>(text, [id]);
    return row && (owner === undefined || row.owner === ownerColumn(owner)) ? parse(row) : undefined;
  }

  async list(owner: string | undefined): Promise<Assistant[]> {
    const all = `select assistant from ${this.#table}`;
    const rows = await (owner === undefined
      ? this.#db.query<{ assistant: string }>(`${all} order by id`)
      : this.#db.query<{ assistant: string }>(`${all} where owner = $1 order by id`, [ownerColumn(owner)]));
    return [...this.#builtIn, ...rows.map(parse)];
  }

  /** False if the id is taken. */
  async insert(fields: AssistantFields & { id: string }, owner: string | undefined): Promise<boolean> {
    if (this.#builtIn.some(({ id }) => id === fields.id)) return false;
    const text = `insert into ${this.#table} values ($1, $2, $3) on conflict do nothing returning id`;
    const rows = await this.#db.write(text, [fields.id, ownerColumn(owner), JSON.stringify({ ...fields, ...born() })]);
    return rows.length > 0;
  }

  /** Replaces the fields that are given, and adds to the metadata. */
  update(id: string, changes: Partial<AssistantFields>): Promise<void> {
    return this.#db.transaction("write", async (tx) => {
      const locking = `update ${this.#table} set owner = owner where id = $1 returning assistant`;
      const [old] = (await tx.query<{ assistant: string }>(locking, [id])).map(parse);
      if (old === undefined) return;
      const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
      const metadata = { ...old.metadata, ...changes.metadata };
      const changed: Assistant = { ...old, ...given, metadata, version: old.version + 1, updatedAt: Date.now() };
      await tx.query(`update ${this.#table} set assistant = $2 where id = $1`, [id, JSON.stringify(changed)]);
    });
  }

  async delete(id: string): Promise<void> {
    await this.#db.write(`delete from ${this.#table} where id = $1`, [id]);
  }
}
