import { existsSync } from "node:fs";
import { Client } from "@langchain/langgraph-sdk";
import { MemorySaver } from "pawl";
import { serve } from "pawl/server";
import { program } from "./program.ts";

// As write.ts, for the server's tables.
const [db] = process.argv.slice(2);
if (db === undefined || existsSync(db)) throw new Error("Name a new file. That of an older format never changes.");

const { chat, support } = program(new MemorySaver());
const server = await serve({ graphs: { chat, support }, db, port: 0, auth: () => ({ identity: "ada" }) });
const client = new Client({ apiUrl: server.url, apiKey: null });

const { assistant_id } = await client.assistants.create({ graphId: "chat", name: "Greeter" });
await client.threads.create({ threadId: "chat", metadata: { topic: "pawls" } });
await client.runs.wait("chat", assistant_id, { input: { messages: "One" } });
await client.crons.createForThread("chat", "chat", {
  input: { messages: "Again" },
  schedule: "@daily",
  enabled: false,
});
await client.runs.wait("paused", "support", { input: { messages: "Refund me" }, ifNotExists: "create" });
await client.store.putItem(["notes"], "first", { text: "likes ratchets" });
// The server closes before this is due, which leaves it in the queue.
await client.runs.create("chat", "chat", { input: { messages: "Queued" }, afterSeconds: 5 });
await server.close();
