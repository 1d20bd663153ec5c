import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { Command } from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { Terminal } from "../terminal.ts";
import { REQUEST, refundAgent } from "./agent.ts";

const USAGE = "Usage: npm run refund -- [approve | reject] [--out FOLDER]";
const thread = { configurable: { thread_id: "refunds" } };
const terminal = new Terminal(process.stdout);

type Agent = ReturnType<typeof refundAgent>;

async function ask(agent: Agent): Promise<void> {
  if ((await agent.getState(thread)).interrupts.length === 0) {
    terminal.step("customer", REQUEST);
    await agent.invoke({ messages: REQUEST }, thread);
  }
  for (const { value } of (await agent.getState(thread)).interrupts) terminal.step("paused", String(value));
  terminal.step("next", 'This process now exits. Run "npm run refund -- approve" or "npm run refund -- reject".');
}

async function decide(agent: Agent, approved: boolean): Promise<void> {
  const { interrupts, next } = await agent.getState(thread);
  if (next.length === 0) throw new Error('No refund is waiting. Ask for one with "npm run refund".');
  // A run with work left and no question was cut short after its answer was saved, and only needs to go on.
  const { messages } = await agent.invoke(interrupts.length > 0 ? new Command({ resume: approved }) : null, thread);
  terminal.step("agent", messages.at(-1)?.text ?? "");
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { out: { type: "string" } } });
  const decision = positionals.join(" ");
  if (!["", "approve", "reject"].includes(decision)) throw new Error(USAGE);
  const folder = values.out === undefined ? resolve(".pawl/refund") : resolve(process.env.INIT_CWD ?? ".", values.out);
  const database = join(folder, "threads.db");

  terminal.heading("Refund agent (scripted model)");
  terminal.step("database", database);
  const saver = SqliteSaver.fromConnString(database);
  const agent = refundAgent(saver, join(folder, "payments"));
  await (decision === "" ? ask(agent) : decide(agent, decision === "approve")).finally(() => saver.close());
}

await main().catch((error: Error) => {
  new Terminal(process.stderr).step("error", error.message);
  process.exitCode = 1;
});
