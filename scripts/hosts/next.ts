import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fetchReport, type HostCheck, node, whileRunning } from "./host.ts";

const NEXT = "node_modules/next/dist/bin/next";

/** A production build with no config, which has a route on Node, and a route and middleware on the edge. */
export const nextWith =
  (bundler: "--turbopack" | "--webpack"): HostCheck =>
  async (project, expected) => {
    const app = `next${bundler}`;
    cpSync(join(project.folder, "next"), join(project.folder, app), { recursive: true });
    // With webpack, Next.js 16.5.3 fails to build this app's edge route even if it imports nothing.
    if (bundler === "--webpack") rmSync(join(project.folder, app, "app/edge"), { recursive: true });
    const routes = bundler === "--webpack" ? ["node", "middleware"] : ["node", "middleware", "edge"];
    await node(project, NEXT, "build", app, bundler);
    const args = [NEXT, "start", app, "--hostname", "127.0.0.1", "--port", "0"];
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
      for (const route of routes) assert.deepEqual(await fetchReport(`${url}/${route}`), expected);
    });
  };
