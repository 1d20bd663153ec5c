import { randomBytes } from "node:crypto";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as peer from "@langchain/langgraph";
import * as lib from "pawl";
import { expect, test } from "vitest";
import * as z from "zod";
import { project, write } from "../../apps/cli/fixtures/project.ts";
import { openDatabase } from "../../packages/storage/src/index.ts";
import { pawl } from "../cli/command.ts";
import { ours, runImport, theirSaver } from "./databases.ts";
import { historyOf, on } from "./observe.ts";
import { oneNode } from "./programs.ts";

const logging = (Value, reducer, checkpointer) =>
  new peer.StateGraph(
    new peer.StateSchema({
      log: new Value(
        z.any().default(() => []),
        { reducer },
      ),
    }),
  )
    .addNode("say", () => ({ log: ["said"] }))
    .addEdge(peer.START, "say")
    .compile({ checkpointer });

test("it lists what failed with exit code 1, and takes a delta channel's reducer from the config", async () => {
  const folder = project({});
  const saver = await theirSaver(join(folder, "old.db"));
  await logging(peer.DeltaValue, (all, more) => all.concat(...more), saver).invoke({ log: ["in"] }, on("delta"));
  await oneNode(peer, () => "done", { checkpointer: saver }).invoke({}, on("plain"));
  const first = await pawl(folder, "import", "old.db").ended;
  expect(first).toMatchObject({
    code: 1,
    out: expect.stringContaining("Threads: 1 imported, 0 imported before, 1 failed."),
  });
  expect(first.err).toMatch(/Not imported: thread "delta": Its graph is needed.*There is no pawl.json/);
  expect(first.err).toContain("Threads: 2 of 2");

  write(folder, {
    "langgraph.json": '{ "graphs": { "main": "./graph.ts:graph" } }',
    "graph.ts": `import { Annotation, START, StateGraph } from "pawl";
      import { SqliteSaver } from "pawl/sqlite";
      const checkpointer = SqliteSaver.fromConnString("old.db");
      await checkpointer.setup();
      export const graph = new StateGraph(Annotation.Root({ log: Annotation({ reducer: (all, more) => all.concat(more), default: () => [] }) }))
        .addNode("say", () => ({})).addEdge(START, "say").compile({ checkpointer });`,
  });
  expect(await pawl(folder, "import", "old.db").ended).toMatchObject({
    code: 0,
    out: expect.stringContaining("1 imported, 1 imported before, 0 failed"),
  });
  expect((await ours(join(folder, "old.db")).saver.get("delta", ""))?.checkpoint.values).toEqual({
    log: ["in", "said"],
  });
});

test("an import that is killed leaves no part of a thread, and the next one finishes it", async () => {
  const [source, target] = ["old.db", "new.db"].map((name) => join(project({}), name));
  const old = oneNode(peer, () => "done", { checkpointer: await theirSaver(source) });
  for (let turn = 0; turn < 12; turn++) await old.invoke({ note: randomBytes(250_000).toString("hex") }, on("large"));
  // Only the last turn needs the graph, whose file says that the import has come so far, and then never loads.
  const saver = await theirSaver(source);
  await new peer.StateGraph(
    new peer.StateSchema({
      note: z.any(),
      log: z.any(),
      late: new peer.DeltaValue(z.any().default(0), { reducer: (a, [b]) => a + b }),
    }),
  )
    .addNode("ask", () => ({ late: 1 }))
    .addEdge(peer.START, "ask")
    .compile({ checkpointer: saver })
    .invoke({}, on("large"));
  const folder = project({
    "pawl.json": '{ "graphs": { "main": "./graph.ts" } }',
    "graph.ts": 'console.log("loading"); await new Promise(() => setInterval(() => {}, 1000));',
  });
  const running = pawl(folder, "import", source, target);
  await running.sees(/loading/);
  await running.stop("SIGKILL");

  const db = openDatabase(target);
  const waitingRows = async () => (await db.query("select 1 from pawl_checkpoints where thread < 0")).length;
  expect(await waitingRows()).toBeGreaterThan(0);
  const { saver: checkpointer } = ours(target);
  const moved = new lib.StateGraph(lib.Annotation.Root({ late: lib.Annotation({ reducer: (a, b) => a + b }) }))
    .addNode("ask", () => ({}))
    .addEdge(lib.START, "ask")
    .compile({ checkpointer });
  expect([await checkpointer.listThreads(), await historyOf(moved, on("large"))]).toEqual([[], []]);
  expect(await runImport(source, target, { graphs: [moved] })).toMatchObject({
    threads: { imported: 1 },
    failures: [],
  });
  expect(await historyOf(moved, on("large"))).toHaveLength(39);
  expect((await moved.getState(on("large"))).values).toEqual({ ...(await old.getState(on("large"))).values, late: 1 });
  expect(await waitingRows()).toBe(0);
  await db.close();
});

test("a source file is not changed, even with commits in its log that a crash left", async () => {
  const folder = project({});
  const [live, source] = [join(folder, "live.db"), join(folder, "crashed #1?.db")];
  await oneNode(peer, () => "done", { checkpointer: await theirSaver(live) }).invoke({}, on("t"));
  for (const ending of ["", "-wal"]) copyFileSync(live + ending, source + ending);
  const bytes = () => ["", "-wal"].map((ending) => readFileSync(source + ending, "hex"));
  const before = bytes();
  expect(await pawl(folder, "import", source, "new.db").ended).toMatchObject({
    code: 0,
    out: expect.stringContaining("Threads: 1 imported"),
  });
  expect(bytes()).toEqual(before);
});

test("a source with nothing to read is refused before the target is made", async () => {
  const folder = project({ "notes.txt": "This is not a database, however long it may go on. ".repeat(20) });
  const [own, target] = [join(folder, "own.db"), join(folder, "new.db")];
  await ours(own).saver.setup();
  await expect(runImport(join(folder, "missing.db"), target)).rejects.toThrow("There is no database at");
  await expect(runImport(join(folder, "notes.txt"), target)).rejects.toMatchObject({ code: "DATABASE_DAMAGED" });
  await expect(runImport(own)).rejects.toThrow("Name another as the target");
  await expect(runImport(own, target, { source: { address: own, schema: "app" } })).rejects.toThrow(
    "Only PostgreSQL has schemas",
  );
  expect(existsSync(target)).toBe(false);
});
