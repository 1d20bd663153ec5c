// Writes releases.db and breakpoints.db with older releases of LangGraph.js and their SQLite savers. Each argument is a folder in which
// `npm install --ignore-scripts` has put one of these sets, as @langchain/NAME@VERSION:
//   langgraph@0.2.45 core@0.3 langgraph-checkpoint-sqlite@0.1.5
//   langgraph@0.2.74 core@0.3 langgraph-checkpoint-sqlite@0.1.5
//   langgraph@0.3.12 core@0.3 langgraph-checkpoint-sqlite@0.1.5
//   langgraph@1.0.2  core@1.0 langgraph-checkpoint-sqlite@1.0.0 langgraph-checkpoint@1.0.0
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { betterSqlite } from "./better-sqlite.ts";
import { on } from "./observe.ts";
import { IN_RELEASES, PROGRAMS, withBreakpoint } from "./programs.ts";

const [db, breakpoints] = ["releases.db", "breakpoints.db"].map((name) => {
  const file = join(import.meta.dirname, name);
  rmSync(file, { force: true });
  return betterSqlite(file);
});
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
  for (const sent of version === "0.2.45" ? [false, true] : []) {
    const graph = withBreakpoint(lib, sent, { checkpointer: new SqliteSaver(breakpoints) });
    for (const thread of ["waiting", "ended"]) await graph.invoke({ log: [] }, on(`${thread} ${sent}`));
    await graph.invoke(null, on(`ended ${sent}`));
  }
}
for (const each of [db, breakpoints])
  each.exec("pragma wal_checkpoint(truncate); pragma journal_mode = delete; vacuum");
