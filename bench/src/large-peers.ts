import { spawnSync } from "node:child_process";
import type { Program, Side } from "./case.ts";
import { ADD, countingModel } from "./counting.ts";

const folder = new URL("../peers/", import.meta.url);

/** Loads a file of bench/peers. */
export const importPeer = <Exports>(file: string): Promise<Exports> => import(new URL(file, folder).href);

/** The counting agent in a file of bench/peers. */
export function largePeer(file: string): Side {
  return async () => {
    const peer = await importPeer<{ counting(model: object, tool: typeof ADD): Program }>(file);
    return peer.counting(countingModel, ADD);
  };
}

/** Installs the packages of bench/peers, which `npm run setup` leaves out for their size. */
export function installPeers(): string | undefined {
  const flags = ["--ignore-scripts", "--legacy-peer-deps", "--no-audit", "--no-fund", "--loglevel=error"];
  const { status } = spawnSync("npm", ["install", ...flags], { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
  return status === 0 ? undefined : "bench/peers did not install";
}

/** For Mastra and OpenAI Agents. */
export const needsLargePeers = (): string | undefined =>
  Number.parseInt(process.versions.node, 10) < 22 ? "the peer needs Node 22" : installPeers();
