// Follows docs/tutorial.md in an empty folder: saves its files, runs its commands and compares what they print.
// The real Anthropic package talks to the scripted model server on loopback.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { type RecordedRequest, type ScriptedResponse, startModelServer } from "../tests/model-server/src/index.ts";
import { matchesShown } from "../tests/shown-output.ts";

const STEP =
  /^(?:Save this as `(?<file>.+?)`.*\n\n```.*|```sh)\n(?<body>[\s\S]*?)^```(?:\n\n```text\n(?<shown>[\s\S]*?)^```)?/gm;
const TARBALL = "/path/to/pawl-0.1.0.tgz";
const ADDRESS = /http:\/\/127\.0\.0\.1:\d+/g;

const call = (name: string, args: object): ScriptedResponse => ({ toolCalls: [{ name, args }] });

/** Each reply is given only if the request has what a real model would need for it. */
function reply({ body, headers }: RecordedRequest): ScriptedResponse | string {
  assert.equal(headers["x-api-key"], "your-key");
  const history = JSON.stringify(body.messages);
  const last = JSON.stringify(body.messages.at(-1));
  if (last.includes("Refunded 35")) return "Done. Refunded 35 euros for order 1041.";
  if (/refund/i.test(last)) return call("refund", { id: "1041", euros: 35 });
  if (last.includes("What is in order")) return call("find_order", { id: "1041" });
  if (last.includes("Teapot")) return "Order 1041 is a teapot.";
  if (last.includes("remember that")) return call("save_memory", { text: "Prefers email" });
  if (last.includes("contacted")) return call("search_memories", {});
  if (history.includes("Teapot")) return "It cost 35 euros. I have noted that you prefer email.";
  return last.includes("Prefers email") ? "You prefer email." : "I do not know.";
}

/** Starts `npm run dev` on a free port, in a process group of its own so that `stop` ends all of it. */
function startDev(cwd: string, env: NodeJS.ProcessEnv): { address: Promise<string>; stop(): Promise<unknown> } {
  const child = spawn("npm", ["run", "dev", "--", "--port", "0"], { cwd, env, detached: true });
  const closed = once(child, "close");
  const address = new Promise<string>((resolve, reject) => {
    let output = "";
    function read(chunk: Buffer): void {
      output += chunk;
      const found = output.match(ADDRESS)?.[0];
      if (found) resolve(found);
    }
    child.stdout.on("data", read);
    child.stderr.on("data", read);
    const fail = (): void => reject(new Error(`npm run dev did not start:\n${output}`));
    child.once("close", fail);
    setTimeout(fail, 120_000).unref();
  });
  return {
    address,
    stop() {
      if (child.pid && child.exitCode === null) process.kill(-child.pid);
      return closed;
    },
  };
}

/** `source` is what `npm install` is given for Pawl. */
export async function followTutorial(cwd: string, source: string): Promise<void> {
  const page = readFileSync(new URL("../docs/tutorial.md", import.meta.url), "utf8");
  const models = await startModelServer(reply);
  const env = {
    ...process.env,
    ANTHROPIC_BASE_URL: models.baseURL,
    ANTHROPIC_API_KEY: undefined,
    npm_config_allow_git: "root",
    npm_config_audit: "false",
  };
  let dev: ReturnType<typeof startDev> | undefined;
  try {
    for (const { groups: { file, body = "", shown } = {} } of page.matchAll(STEP)) {
      console.log(file ? `Saving ${file}` : body.trim());
      if (file) writeFileSync(join(cwd, file), body);
      else if (body === "npm run dev\n") dev = startDev(cwd, env);
      else {
        const served = await dev?.address;
        const commands = body.replace(TARBALL, JSON.stringify(source)).replace(ADDRESS, (given) => served ?? given);
        const { stdout, stderr } = await promisify(execFile)("bash", ["-ec", commands], { cwd, env, timeout: 900_000 });
        console.log(stdout, stderr);
        if (shown) assert(matchesShown(stdout, shown), `The tutorial shows:\n${shown}`);
      }
    }
    assert(dev, "The tutorial started no server.");
    assert.match(await (await fetch(await dev.address)).text(), /^<!doctype html>/i);
    assert.equal(models.requests.length, 10, "A model call was left out or repeated.");
  } finally {
    await dev?.stop();
    await models.close();
  }
}
