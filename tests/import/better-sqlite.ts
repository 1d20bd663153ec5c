import Libsql from "libsql";

/** The driver that Pawl uses on this Node. Two copies of SQLite in one process do not see each other's locks. */
const builtIn = process.getBuiltinModule("node:sqlite");

const bindable = (value) => (value instanceof Uint8Array ? Buffer.from(value) : (value ?? null));

const readable = (row) =>
  row?.checkpoint ? { ...row, checkpoint: Buffer.from(row.checkpoint), metadata: Buffer.from(row.metadata) } : row;

/** A connection with as much of better-sqlite3's API as LangGraph.js's SqliteSaver uses. That package needs a compiler. */
export function betterSqlite(path: string) {
  const db = builtIn ? new builtIn.DatabaseSync(path) : new Libsql(path);
  const parameters = (values) => (builtIn ? values.map(bindable) : [values.map(bindable)]);
  return {
    exec: (text) => db.exec(text),
    pragma: (text) => db.exec(`pragma ${text}; pragma synchronous = off`),
    prepare(text) {
      const statement = db.prepare(text);
      const all = (...values) => statement.all(...parameters(values)).map(readable);
      return { all, get: (...values) => all(...values)[0], run: (...values) => statement.run(...parameters(values)) };
    },
    transaction:
      (work) =>
      (...args) => {
        db.exec("begin");
        work(...args);
        db.exec("commit");
      },
    close: () => db.close(),
  };
}
