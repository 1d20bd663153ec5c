import type { TraceGraph } from "@pawl/trace/format";
import { type ReactNode, useCallback, useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { emptyThread } from "../model/thread.ts";
import { type Client, isRefusal, threadPath } from "../server/client.ts";
import { LiveThread } from "../server/live-thread.ts";
import type { RunRequest, ThreadRecord } from "../server/resources.ts";
import type { Driver, GraphSchemas } from "../thread/driver.ts";
import { type Options, optionsFrom } from "../thread/options.ts";
import { ThreadView } from "../thread/thread-view.tsx";
import { shortId } from "../ui/format.ts";
import { Empty, Failure } from "../ui/notice.tsx";
import { type Loaded, useLoaded } from "../ui/use-async.ts";
import { Page } from "./page.tsx";
import type { Navigation } from "./route.ts";

interface PageProps {
  client: Client;
  navigation: Navigation;
  lead: ReactNode;
  /** The graph for a thread that has not run yet. */
  graph: string | undefined;
  onChange: () => void;
}

const NOTHING_YET = emptyThread();
const RETRY_MS = 1500;

/** The options with which each graph last started a thread, which its next one begins from. */
const lastStarted = new Map<string, RunRequest>();

/** The thread that this page made last, until it has been shown. */
let justMade: string | undefined;

interface Assistant {
  graph: TraceGraph;
  schemas: GraphSchemas;
  description: string | null;
}

function useAssistant(client: Client, id: string | undefined): Loaded<Assistant | undefined> {
  const load = useCallback(async () => {
    if (id === undefined) return undefined;
    const path = `assistants/${encodeURIComponent(id)}`;
    const [{ description }, graph, schemas] = await Promise.all([
      client.send<Pick<Assistant, "description">>("GET", path),
      client.send<TraceGraph>("GET", `${path}/graph?xray=true`),
      client.send<GraphSchemas>("GET", `${path}/schemas`),
    ]);
    return { graph, schemas, description };
  }, [client, id]);
  return useLoaded(load);
}

function startRun(client: Client, threadId: string, assistant: string, request: RunRequest): Promise<unknown> {
  const body = { ...request, assistant_id: assistant, stream_mode: ["trace"], multitask_strategy: "reject" };
  return client.send("POST", `${threadPath(threadId)}/runs`, body);
}

/** A graph that has not run. Its first run makes the thread. */
export function NewThread({ client, navigation, lead, graph, onChange }: PageProps): ReactNode {
  const { value, error, reload } = useAssistant(client, graph);
  const [chosen, setOptions] = useState<Options>();
  if (graph === undefined || value === undefined) {
    return (
      <Page lead={lead} title={graph ?? "Threads"}>
        {error !== undefined && <Failure title="The graph could not be loaded" error={error} onRetry={reload} />}
        {graph === undefined && (
          <Empty icon="branch" title="Choose a thread">
            This server shows stored threads, and starts no runs.
          </Empty>
        )}
      </Page>
    );
  }
  const run = async (request: RunRequest): Promise<void> => {
    const { thread_id } = await client.send<ThreadRecord>("POST", "threads", {});
    await startRun(client, thread_id, graph, request).catch(async (refusal: unknown) => {
      await client.send("DELETE", threadPath(thread_id));
      throw refusal;
    });
    lastStarted.set(graph, request);
    justMade = thread_id;
    navigation.go({ graph, thread: thread_id, view: navigation.route.view });
    onChange();
  };
  const options = chosen ?? optionsFrom(value.schemas, lastStarted.get(graph) ?? {});
  const driver = { schemas: value.schemas, description: value.description, options, setOptions, run };
  return (
    <ThreadView
      {...{ navigation, lead, driver }}
      thread={NOTHING_YET}
      graph={value.graph}
      title={graph}
      subtitle="New thread"
    />
  );
}

/** A thread on the server, kept up to date. It can be driven if its graph is among `graphs`. */
export function StoredThread(props: PageProps & { id: string; graphs: string[] }): ReactNode {
  const { client, navigation, lead, id, onChange } = props;
  const live = useMemo(() => new LiveThread(client, id), [client, id]);
  const { thread, graph, record, runId, settings, error } = useSyncExternalStore(live.subscribe, live.snapshot);
  const [chosen, setOptions] = useState<Options>();
  const [fresh] = useState(justMade === id);
  useEffect(() => {
    justMade = undefined;
  }, []);
  const name = record && (record.metadata.graph_id ?? props.graph);
  const assistant =
    name !== undefined && props.graphs.includes(name) ? (record?.metadata.assistant_id ?? name) : undefined;
  const { value: served, error: unserved, reload } = useAssistant(client, assistant);
  // Shown before its graph has loaded, a thread would look read-only, drop keys and hide that a run is under way.
  const loading = assistant !== undefined && served === undefined && unserved === undefined;
  useEffect(() => {
    if (record !== undefined) onChange();
  }, [record, onChange]);
  useEffect(() => {
    if (unserved === undefined || isRefusal(unserved, 404)) return;
    const timer = setTimeout(reload, RETRY_MS);
    return () => clearTimeout(timer);
  }, [unserved, reload]);

  if (record === undefined || loading || isRefusal(error, 404)) {
    return (
      <Page lead={lead} title="Thread" subtitle={shortId(id)}>
        {isRefusal(error, 404) ? (
          <Empty icon="search" title="There is no such thread">
            It may have been deleted, or belong to another server.
          </Empty>
        ) : (
          error !== undefined && <Failure title="The thread could not be loaded" error={error} onRetry={live.refresh} />
        )}
      </Page>
    );
  }

  const path = threadPath(id);
  const driverOf = (schemas: GraphSchemas, assistantId: string): Driver => ({
    schemas,
    fresh,
    options: chosen ?? optionsFrom(schemas, settings ?? {}),
    setOptions,
    async run(request) {
      await startRun(client, id, assistantId, request);
      navigation.adjust({ step: undefined, fork: undefined });
      live.refresh();
    },
    cancel: runId === undefined ? undefined : () => client.send("POST", `${path}/runs/${runId}/cancel`),
    stored: {
      read: (checkpoint) => client.send("POST", `${path}/state/checkpoint`, { checkpoint, select: "values" }),
      async edit(edit) {
        type Saved = { checkpoint: { checkpoint_id: string } };
        const { checkpoint } = await client.send<Saved>("POST", `${path}/state`, { ...edit, keep_types: true });
        navigation.adjust({ step: undefined, fork: undefined });
        live.refresh();
        return checkpoint.checkpoint_id;
      },
      async remove() {
        await client.send("DELETE", path);
        navigation.go({ graph: name });
        onChange();
      },
    },
  });
  return (
    <ThreadView
      {...{ thread, navigation, lead }}
      graph={graph ?? served?.graph}
      title={name ?? "Thread"}
      subtitle={shortId(id)}
      driver={served && assistant !== undefined ? driverOf(served.schemas, assistant) : undefined}
      offline={error ?? (isRefusal(unserved, 404) ? undefined : unserved)}
    />
  );
}
