import type { Database, Sql } from "@pawl/storage";
import { v5 } from "uuid";
import { RequestError } from "../protocol/errors.ts";
import type { JsonObject } from "../protocol/json.ts";
import type { ConfigJson } from "../protocol/run-request.ts";
import type { ServerLimits, Settings } from "../settings/options.ts";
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
  readonly #versions: string;
  readonly #limits: ServerLimits;
  readonly #builtIn: Assistant[];

  constructor(db: Database, { graphs, limits }: Settings) {
    this.#limits = limits;
    this.#versions = tablesOf(db).versions;
    this.#db = db;
    this.#table = tablesOf(db).assistants;
    const common = { ...born(), config: {}, context: {}, metadata: { created_by: "system" }, builtIn: true } as const;
    this.#builtIn = [...graphs].map(([name, graph]) => ({
      ...common,
      id: v5(name, GRAPH_IDS),
      graphId: name,
      name,
      description: (typeof graph === "function" ? undefined : graph.description) ?? null,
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
    const { maxAssistants } = this.#limits;
    const counting = `select count(*) as n from ${this.#table} where ($1 = '' or owner = $1) and id <> $2`;
    const [others] = await this.#db.query<{ n: number }>(counting, [ownerColumn(owner) ?? "", fields.id]);
    if ((others?.n ?? 0) >= maxAssistants) {
      const message = `There are ${maxAssistants} assistants (limits.maxAssistants). Delete one first.`;
      throw new RequestError(429, "TOO_MANY_ASSISTANTS", message);
    }
    const text = `insert into ${this.#table} values ($1, $2, $3) on conflict do nothing returning id`;
    const rows = await this.#db.write(text, [fields.id, ownerColumn(owner), JSON.stringify({ ...fields, ...born() })]);
    return rows.length > 0;
  }

  /** Puts another version in the place of the current one, which is kept among the versions. */
  #replace(id: string, next: (current: Assistant, tx: Sql) => Promise<Assistant>): Promise<void> {
    return this.#db.transaction("write", async (tx) => {
      const locking = `update ${this.#table} set owner = owner where id = $1 returning assistant`;
      const [current] = (await tx.query<{ assistant: string }>(locking, [id])).map(parse);
      if (current === undefined) return;
      const keeping = `insert into ${this.#versions} values ($1, $2, $3) on conflict do nothing`;
      await tx.query(keeping, [id, current.version, JSON.stringify(current)]);
      const changed = JSON.stringify({ ...(await next(current, tx)), updatedAt: Date.now() });
      await tx.query(`update ${this.#table} set assistant = $2 where id = $1`, [id, changed]);
    });
  }

  /** Makes a new version, which replaces the fields that are given and adds to the metadata. */
  update(id: string, changes: Partial<AssistantFields>): Promise<void> {
    return this.#replace(id, async (old, tx) => {
      const highest = `select max(version) as version from ${this.#versions} where assistant_id = $1`;
      const version = ((await tx.query<{ version: number }>(highest, [id]))[0]?.version ?? 0) + 1;
      const tooOld = version - this.#limits.maxAssistantVersions;
      await tx.query(`delete from ${this.#versions} where assistant_id = $1 and version <= $2`, [id, tooOld]);
      const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
      return { ...old, ...given, metadata: { ...old.metadata, ...changes.metadata }, version };
    });
  }

  async #version(sql: Sql, id: string, version: number): Promise<Assistant | undefined> {
    const text = `select assistant from ${this.#versions} where assistant_id = $1 and version = $2`;
    return (await sql.query<{ assistant: string }>(text, [id, version])).map(parse)[0];
  }

  /** Makes one of an assistant's versions the current one. */
  setLatest(id: string, version: number): Promise<void> {
    return this.#replace(id, async (_, tx) => {
      const chosen = await this.#version(tx, id, version);
      if (chosen !== undefined) return chosen;
      const message = `The assistant has no version ${version}. Only the latest are kept (limits.maxAssistantVersions).`;
      throw new RequestError(404, "VERSION_NOT_FOUND", message);
    });
  }

  /** An assistant's versions, the newest first, read one at a time. Each was made at its `updatedAt`. */
  async *versionsOf(current: Assistant): AsyncGenerator<Assistant> {
    const text = `select version from ${this.#versions} where assistant_id = $1 order by version desc`;
    const kept = await this.#db.query<{ version: number }>(text, [current.id]);
    if (current.version > (kept[0]?.version ?? 0)) yield current;
    for (const { version } of kept) {
      const found = await this.#version(this.#db, current.id, version);
      if (found !== undefined) yield found;
    }
  }

  delete(id: string): Promise<void> {
    return this.#db.transaction("write", async (tx) => {
      await tx.query(`delete from ${this.#table} where id = $1`, [id]);
      await tx.query(`delete from ${this.#versions} where assistant_id = $1`, [id]);
    });
  }
}
