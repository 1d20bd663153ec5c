// `deepagents`: files, sub-agents, approval, and a process that is killed.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, InMemoryStore, MemorySaver } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { CompositeBackend, createDeepAgent, StateBackend, StoreBackend } from "deepagents";
import { tool } from "langchain";
import { z } from "zod";
import { weather } from "./support/middleware-cases.js";
import { collect, observe, RunTree, say, textsOf, thread } from "./support/observe.js";
import { type Call, inTurn, type Reply, ScriptedModel } from "./support/scripted-model.js";

const write = (file_path: string, content: string): Call => ["write_file", { file_path, content }];
const delegate = (subagent_type: string): Call => ["task", { description: "Look it up", subagent_type }];

/** An agent whose sub-agent charges, and then ships. With `dies`, the process is killed while it ships. */
function shop(folder: string, dies: boolean) {
  const effect = (name: string) =>
    tool(
      () => {
        appendFileSync(join(folder, "effects"), `${name} `);
        if (dies && name === "ship") process.kill(process.pid, "SIGKILL");
        return "Done";
      },
      { name, schema: z.object({}) },
    );
  const model = new ScriptedModel(inTurn([["charge", {}]], [write("/receipt.txt", "Paid")], [["ship", {}]], "Shipped"));
  const clerk = {
    name: "clerk",
    description: "Sells",
    systemPrompt: "Sell",
    model,
    tools: [effect("charge"), effect("ship")],
  };
  return createDeepAgent({
    model: new ScriptedModel(inTurn([write("/order.txt", "One hat")], [delegate("clerk")], "On its way")),
    subagents: [clerk],
    checkpointer: SqliteSaver.fromConnString(join(folder, "threads.db")),
  });
}

const SYNC = { ...thread("t"), durability: "sync" as const };
if (process.argv[2] !== undefined) await shop(process.argv[2], true).invoke(say("A hat"), SYNC);

await observe("files over two turns", async () => {
  const edit = { file_path: "/a.txt", old_string: "one", new_string: "three" };
  const model = new ScriptedModel(
    inTurn(
      [write("/a.txt", "one"), write("/b.txt", "two")],
      "Written",
      [["edit_file", edit]],
      [
        ["ls", { path: "/" }],
        ["grep", { pattern: "t" }],
      ],
      "Edited",
    ),
  );
  const agent = createDeepAgent({ model, checkpointer: new MemorySaver() });
  const updates = await collect(agent.stream(say("Write"), { ...thread("t"), streamMode: "updates" }));
  return [updates, await agent.invoke(say("Edit"), thread("t")), model.seen];
});

await observe("files in a store", async () => {
  const store = new InMemoryStore();
  const backend = new CompositeBackend(new StateBackend(), { "/memories/": new StoreBackend({ namespace: ["ada"] }) });
  const run = (reply: Reply) =>
    createDeepAgent({ model: new ScriptedModel(inTurn(reply, "Done")), backend, store }).invoke(say("Go"));
  return [
    await run([write("/memories/likes.txt", "Hats")]),
    await run([["read_file", { file_path: "/memories/likes.txt" }]]),
  ];
});

function team(interruptOn?: Record<string, boolean>) {
  const member = (name: string) => {
    const model = new ScriptedModel(
      inTurn([write(`/${name}.txt`, name)], [["weather", { city: name }]], `${name} is sunny`),
    );
    return { name, description: `Knows ${name}`, systemPrompt: "Look", tools: [weather], model, interruptOn };
  };
  const model = new ScriptedModel(
    inTurn([write("/plan.txt", "Ask")], [delegate("oslo"), delegate("rome")], "Both are sunny"),
  );
  return createDeepAgent({ model, subagents: [member("oslo"), member("rome")], checkpointer: new MemorySaver() });
}

await observe("parallel sub-agents, with their callbacks", async () => {
  const tree = new RunTree();
  return [await team().invoke(say("Weather?"), { ...thread("t"), callbacks: [tree] }), tree.paths];
});

await observe("the tokens of sub-agents", async () => {
  const chunks = await collect(
    team().stream(say("Weather?"), { ...thread("t"), streamMode: "messages", subgraphs: true }),
  );
  return chunks
    .map(
      ([ns, [message, metadata]]) =>
        `${ns.filter((part) => part.startsWith("tools")).length} ${metadata.lc_agent_name} ${message.type} ${message.text}`,
    )
    .sort();
});

await observe("sub-agents in streamEvents v3", async () => {
  const run = await team().streamEvents(say("Weather?"), { ...thread("t"), version: "v3" });
  const members = await collect(run.subagents);
  return [members.map(({ name }) => name).sort(), textsOf((await run.output).messages)];
});

await observe("approval in parallel sub-agents", async () => {
  const agent = team({ weather: true });
  const asked = (await agent.invoke(say("Weather?"), thread("t"))).__interrupt__ ?? [];
  const decide = (value: unknown) =>
    JSON.stringify(value).includes("oslo") ? { type: "approve" } : { type: "reject" };
  const resume = Object.fromEntries(asked.map(({ id, value }) => [id, { decisions: [decide(value)] }]));
  return [
    asked.map(({ value }) => JSON.stringify(value)).sort(),
    await agent.invoke(new Command({ resume }), thread("t")),
  ];
});

await observe("approval with an edit, and new input in place of an answer", async () => {
  const model = new ScriptedModel(inTurn([write("/a.txt", "one")], [write("/b.txt", "two")], "Stopped"));
  const agent = createDeepAgent({ model, interruptOn: { write_file: true }, checkpointer: new MemorySaver() });
  const editedAction = { name: "write_file", args: { file_path: "/a.txt", content: "edited" } };
  return [
    await agent.invoke(say("Write"), thread("t")),
    await agent.invoke(new Command({ resume: { decisions: [{ type: "edit", editedAction }] } }), thread("t")),
    await agent.invoke(say("Never mind"), thread("t")),
  ];
});

await observe("a SIGKILL inside a sub-agent, on SQLite", async () => {
  const folder = mkdtempSync(join(tmpdir(), "pawl-adopt-"));
  try {
    assert.equal(spawnSync(process.execPath, [import.meta.filename, folder], { stdio: "inherit" }).signal, "SIGKILL");
    const result = await shop(folder, false).invoke(null, SYNC);
    assert.equal(readFileSync(join(folder, "effects"), "utf8"), "charge ship ship ");
    return result;
  } finally {
    rmSync(folder, { recursive: true });
  }
});
