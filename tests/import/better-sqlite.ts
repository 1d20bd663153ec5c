import Database from "libsql";

const blobsOf = (row) => ({ checkpoint: Buffer.from(row.checkpoint), metadata: Buffer.from(row.metadata) });

/** A connection for LangGraph.js's SqliteSaver. libsql has nearly the API of better-sqlite3, and needs no compiler. */
export function betterSqlite(path: string) {
  const db = new Database(path);
  const prepare = db.prepare.bind(db);
  // better-sqlite3 takes any bytes, and undefined for null.
  const bindable = (value) => (value instanceof Uint8Array ? Buffer.from(value) : (value ?? null));
  db.prepare = (text) => {
    const statement = prepare(text);
    const readable = (row) => row && { ...row, ...(row.checkpoint && blobsOf(row)) };
    return {
      run: (...values) => statement.run(values.map(bindable)),
      get: (...values) => readable(statement.all(values)[0]),
      all: (...values) => statement.all(values).map(readable),
    };
  };
  db.pragma = (text) => db.exec(`pragma ${text}; pragma synchronous = off`);
  return db;
}
