// Measures `pawl import`: node --import tsx tests/import/measure.ts SOURCE THREADS TURNS
// It fills SOURCE, a new SQLite file or an empty PostgreSQL database, with chats through LangGraph.js's saver. One chat is
// run, and its rows are repeated under other ids. Then time `pawl import SOURCE TARGET`.
import { randomBytes } from "node:crypto";
import { AIMessage } from "@langchain/core/messages";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { isPostgresUrl, openDatabase } from "../../packages/storage/src/index.ts";
import { betterSqlite } from "./better-sqlite.ts";
import { on } from "./observe.ts";

const [url = "", threads, turns] = process.argv.slice(2);
const checkpointer = isPostgresUrl(url) ? PostgresSaver.fromConnString(url) : new SqliteSaver(betterSqlite(url));
if (checkpointer instanceof PostgresSaver) await checkpointer.setup();
const text = (length: number): string => randomBytes(length / 2).toString("hex");
const chat = new StateGraph(MessagesAnnotation)
  .addNode("reply", () => ({ messages: [new AIMessage(text(600))] }))
  .addEdge(START, "reply")
  .compile({ checkpointer });
for (let turn = 0; turn < Number(turns); turn++) await chat.invoke({ messages: [text(100)] }, on("0"));

const db = openDatabase(url, { importing: true });
for (const table of isPostgresUrl(url)
  ? ["checkpoints", "checkpoint_blobs", "checkpoint_writes"]
  : ["checkpoints", "writes"]) {
  const [row = {}] = await db.query(`select * from ${table} limit 1`);
  const columns = Object.keys(row).slice(1);
  for (let copy = 1; copy < Number(threads); copy++) {
    await db.write(`insert into ${table} select $1, ${columns} from ${table} where thread_id = '0'`, [`${copy}`]);
  }
}
await db.close();
process.exit(0);
