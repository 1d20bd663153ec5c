// Writes releases.db with older releases of LangGraph.js and their SQLite savers. Each argument is a folder in which
// `npm install --ignore-scripts` has put one of these sets, as @langchain/NAME@VERSION:
//   langgraph@0.2.45 core@0.3 langgraph-checkpoint-sqlite@0.1.5
//   langgraph@0.3.12 core@0.3 langgraph-checkpoint-sqlite@0.1.5
//   langgraph@1.0.2  core@1.0 langgraph-checkpoint-sqlite@1.0.0 langgraph-checkpoint@1.0.0
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { betterSqlite } from "./better-sqlite.ts";
import { on } from "./observe.ts";
import { IN_RELEASES, PROGRAMS } from "./programs.ts";

const file = join(import.meta.dirname, "releases.db");
rmSync(file, { force: true });
const db = betterSqlite(file);
for (const folder of process.argv.slice(2)) {
  const require = createRequire(resolve(folder, "package.json"));
  const lib = require("@langchain/langgraph");
  const { version } = require("@langchain/langgraph/package.json");
  const { SqliteSaver } = require("@langchain/langgraph-checkpoint-sqlite");
  for (const [, name, answers] of IN_RELEASES.filter(([release]) => release === version)) {
    const { build, turns } = PROGRAMS[name];
    const graph = build(lib, [], { checkpointer: new SqliteSaver(db) });
    const config = on(`${version} ${name} ${answers}`);
    await graph.invoke(turns[0], config);
    for (let nth = 1; nth <= answers; nth++) await graph.invoke(new lib.Command({ resume: `answer ${nth}` }), config);
  }
}
db.exec("pragma wal_checkpoint(truncate); pragma journal_mode = delete; vacuum");
