// `pawl import`. On LangGraph.js this leaves threads waiting in waiting.db, and finishes them in a copy. On Pawl it imports
// that file, and finishes them there.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { Command, type StateSnapshot } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { adopted, collect, observe, say, thread } from "./support/observe.js";
import { approval, askingTools, effects, team } from "./support/waiting-agents.js";

const agentsOn = (checkpointer: SqliteSaver) => ({
  approval: approval({ checkpointer }).graph,
  askingTools: askingTools({ checkpointer }).graph,
  team: team({ checkpointer }).graph,
  killed: team({ checkpointer }).graph,
});

type Graph = ReturnType<typeof agentsOn>["approval"];

const openIn = ({ tasks }: StateSnapshot) =>
  tasks.flatMap(({ result, interrupts }) => (result === undefined ? interrupts : []));

/** Gives each open interrupt an answer that names it. */
async function answer(graph: Graph, name: string): Promise<boolean> {
  const open = openIn(await graph.getState(thread(name)));
  const answerTo = (value: unknown) =>
    typeof value === "string"
      ? `yes to ${value}`
      : { decisions: [{ type: JSON.stringify(value).includes("rome") ? "reject" : "approve" }] };
  const resume = Object.fromEntries(open.map(({ id, value }) => [id, answerTo(value)]));
  if (open.length > 0) await graph.invoke(new Command({ resume }), thread(name));
  return open.length > 0;
}

async function leaveWaiting(): Promise<void> {
  const saver = SqliteSaver.fromConnString("live.db");
  const { killed, ...asking } = agentsOn(saver);
  if (process.env.DIES_AT) await killed.invoke(say("Alone"), { ...thread("killed"), durability: "sync" });
  for (const [name, graph] of Object.entries(asking)) await (graph as Graph).invoke(say("Go"), thread(name));
  await answer(asking.askingTools as Graph, "askingTools");
  const env = { ...process.env, DIES_AT: "to paris" };
  assert.equal(spawnSync(process.execPath, [import.meta.filename], { env, stdio: "inherit" }).signal, "SIGKILL");
  rmSync("waiting.db", { force: true });
  saver.db.exec("vacuum into 'waiting.db'");
  effects.length = 0;
}

if (adopted) {
  const graphs = Object.fromEntries(
    ["approval", "team"].map((name) => [name, `./out/support/waiting-agents.js:${name}`]),
  );
  writeFileSync("import.json", JSON.stringify({ graphs }));
  await assert.rejects(SqliteSaver.fromConnString("waiting.db").getTuple(thread("team")), /run: pawl import/);
  execFileSync("node_modules/.bin/pawl", ["import", "waiting.db", "--config", "import.json"], { stdio: "inherit" });
} else await leaveWaiting();

for (const [name, agent] of Object.entries(agentsOn(SqliteSaver.fromConnString(adopted ? "waiting.db" : "live.db")))) {
  const graph = agent as Graph;
  const shown = (state: StateSnapshot) => ({
    messages: state.values.messages,
    files: state.values.files,
    tasks: state.tasks.map((task) => task.name).sort(),
    open: openIn(state).map(({ value }) => value),
  });
  await observe(`the state of ${name}`, async () => shown(await graph.getState(thread(name))));
  await observe(`the history of ${name}`, async () => (await collect(graph.getStateHistory(thread(name)))).map(shown));
  await observe(`how ${name} ends, and what it does on the way`, async () => {
    if (name === "killed") await graph.invoke(null, thread(name));
    while (await answer(graph, name));
    assert.ok(effects.length > 0);
    return [shown(await graph.getState(thread(name))), effects.splice(0).sort()];
  });
}
