// Installs the packed Pawl outside the checkout, and runs hosts/project/scenario.js on each real host. The arguments
// name the hosts. Without any, all are checked but Next.js, whose install and builds are slow.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type RecordedRequest, type ScriptedResponse, startModelServer } from "../tests/model-server/src/index.ts";
import { browser, esbuild, workerd } from "./hosts/bundles.ts";
import { cli } from "./hosts/cli.ts";
import { commonJs, typeScript } from "./hosts/commonjs.ts";
import { type HostCheck, node, type Project, type Report, run } from "./hosts/host.ts";
import { nextWith } from "./hosts/next.ts";
import { tarballIn } from "./tarball.ts";

const NEXT = ["next@16.5.3", "react@19.3.1", "react-dom@19.3.1"];

/** Each host's check, and the packages that only it needs. */
const HOSTS: Record<string, [HostCheck, ...packages: string[]]> = {
  commonjs: [commonJs, "jest@30.5.2"],
  typescript: [typeScript, "typescript@5.9.3", "@types/node@22.19.1"],
  cli: [cli],
  esbuild: [esbuild],
  workerd: [workerd, "workerd@1.20261211.1"],
  browser: [browser],
  next: [nextWith("--turbopack"), ...NEXT],
  "next-webpack": [nextWith("--webpack"), ...NEXT],
};

/** What the entry points need. One provider is installed, and the others must not be missed. */
const PEERS = ["zod@4", "@ai-sdk/openai@3.0.141", "@opentelemetry/api@1", "@modelcontextprotocol/client@2.6.0"];

/** The scripted model: it calls its tool with the user's text, and otherwise repeats what it last read. */
function reply({ body }: RecordedRequest): ScriptedResponse {
  const last = body.input.at(-1);
  const text: string = last.output ?? last.content[0].text;
  return body.tools && !last.output ? { toolCalls: [{ name: "refund", args: { who: text } }] } : { text };
}

/** The other hosts are compared with Node, so Node's own report must be right. */
function checkReport(report: Report): void {
  const { agent, graph, saved, lazy, ambient } = JSON.parse(JSON.stringify(report));
  const [args, question, tokens] = agent.runs[1];
  assert.deepEqual([args, question, tokens.join("")], [{ who: "Bo" }, "Receipt for Bo?", "Bo agent-Bo for Bo"]);
  assert.deepEqual(agent.paid, ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"]);
  assert.deepEqual(graph.runs[1], [["Bo"], "Sure, Bo?", { who: "Bo", log: ["Bo is"] }]);
  assert.deepEqual([graph.effects.length, new Set(graph.effects).size], [18, 18]);
  assert.deepEqual([saved.ids.length, saved.result], [6, ["", "é😀\ud800", 31, 0, 1]]);
  const decoded = "[File without a name (text/csv)]\ncafé;€";
  assert.deepEqual(lazy, { found: ["book_table"], decoded, notInstalled: "MISSING_PROVIDER", filtered: ["ada"] });
  assert.deepEqual([...new Set(Object.values(ambient))], ["works then works"]);
}

const names =
  process.argv.length > 2 ? process.argv.slice(2) : Object.keys(HOSTS).filter((name) => !/^next/.test(name));
const chosen = names.map((name) => {
  const [check, ...packages] = HOSTS[name] ?? assert.fail(`Name hosts among: ${Object.keys(HOSTS).join(", ")}.`);
  return { name, check, packages };
});

const entries = readdirSync(new URL("../src", import.meta.url))
  .filter((file) => file.endsWith(".ts"))
  .map((file) => `pawl/${file}`.replace(/(\/index)?\.ts$/, ""));
const model = await startModelServer(reply);
const folder = mkdtempSync(join(tmpdir(), "pawl-hosts-"));
const env = {
  ...process.env,
  MODEL_URL: model.baseURL,
  ENTRIES: JSON.stringify(entries),
  NEXT_TELEMETRY_DISABLED: "1",
};
const project: Project = { folder, modelUrl: model.baseURL, entries, env };
try {
  cpSync(new URL("hosts/project", import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  const packages = [tarballIn(folder), ...PEERS, ...chosen.flatMap((host) => host.packages)];
  await run(project, "npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", "--prefer-offline", ...packages);
  const expected: Report = JSON.parse(await node(project, "main.js"));
  checkReport(expected);
  for (const { name, check } of chosen) {
    const started = performance.now();
    try {
      await check(project, expected);
      console.log(`${name}: works (${Math.round((performance.now() - started) / 1000)} s)`);
    } catch (error) {
      console.error(`${name}: FAILED`, error);
      process.exitCode = 1;
    }
  }
} finally {
  await model.close();
  if (process.env.PAWL_KEEP) console.log(`The project is in ${folder}.`);
  else rmSync(folder, { recursive: true, force: true });
}
