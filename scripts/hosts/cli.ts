import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { type HostCheck, whileRunning } from "./host.ts";

/** Its answer shows which decorators and aliases it was compiled with, and that its task found the command's Pawl. */
const GRAPH = `import { Annotation, START, StateGraph } from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { name } from "@/name.js";
import { loads } from "../../shared";
loads.push(name);
let decorator = "";
const note = (_: unknown, key: unknown) => { decorator = typeof key; };
class Noted { @note method() {} }
export const graph = new StateGraph(Annotation.Root({ out: Annotation<unknown[]> }))
  .addNode("say", async () => ({ out: [name, decorator, typeof __dirname, await (await import("@/late")).late()] }))
  .addEdge(START, "say")
  .compile({ checkpointer: SqliteSaver.fromConnString(":memory:") });`;

const late = (name: string): string => `import { getConfig, task } from "pawl";
import { loads } from "../../shared";
export const late = task("late", () => "${name} in " + getConfig().metadata.langgraph_node + " of " + loads);`;

function packageFiles(name: string, experimentalDecorators: boolean): Record<string, string> {
  const compilerOptions = { target: "es2022", experimentalDecorators, paths: { "@/*": ["./src/*"] } };
  return {
    [`${name}/tsconfig.json`]: JSON.stringify({ compilerOptions }),
    [`${name}/src/name.ts`]: `export const name = "${name}";`,
    [`${name}/src/late.ts`]: late(name),
    [`${name}/src/graph.ts`]: GRAPH,
  };
}

/** The built command, on a monorepo of each module format. In a checkout, the tsx that runs the command would interfere. */
export const cli: HostCheck = async (project) => {
  for (const type of ["commonjs", "module"]) {
    const cwd = join(project.folder, `monorepo-${type}`);
    const files = {
      "package.json": JSON.stringify({ type }),
      "pawl.json": '{ "graphs": { "a": "./a/src/graph.ts:graph", "b": "./b/src/graph.ts:graph" } }',
      "shared.ts": "export const loads: string[] = [];",
      ...packageFiles("a", true),
      ...packageFiles("b", false),
    };
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    const args = ["../node_modules/pawl/dist/cli.js", "serve", "--port", "0", "--log-level", "error"];
    const server = spawn(process.execPath, args, { cwd, stdio: ["ignore", "pipe", "inherit"] });
    await whileRunning(server, async () => {
      const [line] = await once(createInterface(server.stdout), "line");
      for (const [name, decorator] of Object.entries({ a: "string", b: "object" })) {
        const body = JSON.stringify({ assistant_id: name, input: { out: [] } });
        const init = { method: "POST", headers: { "content-type": "application/json" }, body };
        const response = await fetch(new URL("runs/wait", line.match(/http:[^\s"]+/)[0]), init);
        const out = [name, decorator, type === "commonjs" ? "string" : "undefined", `${name} in say of a,b`];
        assert.deepEqual(await response.json(), { out });
      }
    });
  }
};
