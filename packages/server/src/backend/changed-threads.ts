import { SqlSaver, type ThreadProgress } from "@pawl/savers";
import { tablesOf } from "../tables/format.ts";
import { HAS_INTERRUPTS } from "../tables/open-interrupts.ts";
import type { Backend } from "./backend.ts";

/** Each poll overlaps the previous one by this much, to allow for commits in flight and for clock skew. */
const OVERLAP_MS = 30_000;

/** Finds the server's threads that a program has saved to, so that their rows may count the wrong interrupts. */
export class ChangedThreads {
  readonly #backend: Backend;
  #last: { at: number; ids: string[] } | undefined;

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** Those that may have an open interrupt, or whose rows count one. A thread with a run under way may be among them. */
  async list(): Promise<Map<string, ThreadProgress>> {
    const { saver, db } = this.#backend;
    if (!(saver instanceof SqlSaver)) return new Map();
    const at = Date.now();
    const last = this.#last ?? { at, ids: await this.#firstSuspects(saver) };
    const saved = await saver.listProgress(last.at - OVERLAP_MS, last.ids);
    const text = `select id, counted_seq, interrupt_count from ${tablesOf(db).threads} where id ${db.dialect.among("$1", "text")}`;
    const rows = await db.query<Row>(text, [JSON.stringify(saved.map(({ threadId }) => threadId))]);
    const notes = new Map(rows.map((row) => [row.id, row]));
    const changed = saved.filter(({ threadId, seq, unfinished }) => {
      const note = notes.get(threadId);
      return note !== undefined && note.counted_seq !== seq && (unfinished || Boolean(note.interrupt_count));
    });
    this.#last = { at, ids: changed.map(({ threadId }) => threadId) };
    return new Map(changed.map((progress) => [progress.threadId, progress]));
  }

  /** On the first poll there is no earlier time to compare with, so changed threads must be found another way. */
  async #firstSuspects(saver: SqlSaver): Promise<string[]> {
    const { db } = this.#backend;
    const counted = await db.query<Row>(`select id from ${tablesOf(db).threads} where ${HAS_INTERRUPTS}`);
    return [...counted.map(({ id }) => id), ...(await saver.listUnfinished())];
  }
}

type Row = { id: string; counted_seq: number | null; interrupt_count: number | null };
