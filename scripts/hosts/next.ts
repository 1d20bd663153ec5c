import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fetchReport, type HostCheck, node, whileRunning } from "./host.ts";

const NEXT = "node_modules/next/dist/bin/next";

/** A production build with no config, which has one route on Node and one on the edge. */
export const nextWith =
  (bundler: "--turbopack" | "--webpack"): HostCheck =>
  async (project, expected) => {
    await node(project, NEXT, "build", "next", bundler);
    const args = [NEXT, "start", "next", "--hostname", "127.0.0.1", "--port", "0"];
    const server = spawn(process.execPath, args, {
      cwd: project.folder,
      env: project.env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    await whileRunning(server, async () => {
      let url: string | undefined;
      for await (const line of createInterface(server.stdout)) {
        url ??= line.match(/http:\/\/127[\d.:]+/)?.[0];
        if (line.includes("Ready")) break;
      }
      for (const route of ["node", "edge"]) assert.deepEqual(await fetchReport(`${url}/${route}`), expected);
    });
  };
