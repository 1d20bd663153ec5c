// Moves a store to the model "new", and is killed while it embeds its third batch.

import { scriptedModel } from "../fixtures/scripted-model.fixture.ts";
import { PostgresStore, SqliteStore } from "../sql/sql-stores.ts";

const [place, schema] = process.argv.slice(2) as [string, string?];
let saved = 0;
function embeddings(texts: string[]): number[][] {
  if (saved === 20) process.kill(process.pid, "SIGKILL");
  return scriptedModel("new")(texts);
}
const index = { dims: 16, embeddings };
const store = schema ? new PostgresStore(place, { index, schema }) : new SqliteStore(place, { index });
await store.reindex({ batchSize: 10, onProgress: ({ done }) => (saved = done) });
