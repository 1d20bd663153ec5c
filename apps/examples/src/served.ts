import { folderAgent } from "./folder-agent/graph.ts";

/** The agent as `npm run dev` serves it: a chat about the current folder, unless a run's context names another. */
export const agent: typeof folderAgent = folderAgent.withConfig({
  context: { folder: process.cwd() },
  recursionLimit: 60,
});
