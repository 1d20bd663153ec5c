import type { Backend } from "../backend/backend.ts";
import { runLike } from "../runs/next-wake.ts";
import { isUnfinished, type NewRun } from "../tables/runs.ts";

const PAGE = 20;

/** For this long, the user who steered counts as present. A later turn may be for a message that a program sent. */
const FRESH_MS = 60_000;

/** The thread's latest run, apart from those that were turned down. */
async function latestRun({ runs }: Backend, threadId: string): Promise<NewRun | undefined> {
  for (let offset = 0; ; offset += PAGE) {
    const page = await runs.list(threadId, { limit: PAGE, offset });
    const found = page.find(({ status, checkpointId }) => isUnfinished(status) || checkpointId !== undefined);
    if (found !== undefined || page.length < PAGE) return found;
  }
}

/** For a thread that has had no run, such as a copy: the defaults of the assistant that its metadata names. */
async function firstRun(backend: Backend, threadId: string, owner: string | undefined): Promise<NewRun | undefined> {
  const { threads, assistants } = backend;
  const thread = await threads.get(threadId, undefined);
  const { graph_id: graphId, assistant_id: named } = thread?.metadata ?? {};
  if (thread === undefined || typeof graphId !== "string") return undefined;
  const chosen = typeof named === "string" ? await assistants.get(named, owner) : undefined;
  const assistant = chosen?.graphId === graphId ? chosen : await assistants.get(graphId, owner);
  if (assistant?.graphId !== graphId) return undefined;
  const { config, context } = assistant;
  return {
    threadId,
    assistantId: assistant.id,
    graphId,
    user: owner === undefined ? undefined : { identity: owner },
    strategy: "enqueue",
    metadata: {},
    request: {
      config: { ...config, configurable: { ...config.configurable, ...thread.configurable } },
      context: Object.keys(context).length > 0 ? context : undefined,
      stream_mode: ["values"],
      stream_subgraphs: false,
    },
  };
}

/** The run that a steered message would start. Undefined if the thread has no graph. */
export async function steeredRun(backend: Backend, threadId: string): Promise<NewRun | undefined> {
  const latest = await latestRun(backend, threadId);
  const { owner, steeredBy } = await backend.sleepers.usersOf(threadId);
  const run = latest ? runLike(latest) : await firstRun(backend, threadId, owner);
  const isFresh = steeredBy !== undefined && Date.now() - steeredBy.at < FRESH_MS;
  return run && { ...run, user: steeredBy?.user ?? run.user, unattended: !isFresh };
}
