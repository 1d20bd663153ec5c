import type { TraceGraph } from "@pawl/trace/format";
import { type ReactNode, useCallback, useEffect, useMemo, useState, useSyncExternalStore } from "react";
import { v7 } from "uuid";
import { ServerCalls } from "../calls/host.tsx";
import { CallOpener } from "../calls/open-call.tsx";
import { Host } from "../compare/host.ts";
import { emptyThread } from "../model/thread.ts";
import { type Client, isRefusal, threadPath } from "../server/client.ts";
import { LiveThread } from "../server/live-thread.ts";
import type { RunRequest } from "../server/resources.ts";
import { sendRun } from "../server/send-run.ts";
import { useSender } from "../server/use-sender.ts";
import { TypeAhead } from "../thread/composer.tsx";
import type { Driver, GraphSchemas } from "../thread/driver.ts";
import { type Options, optionsFrom } from "../thread/options.ts";
import { ThreadView } from "../thread/thread-view.tsx";
import { shortId } from "../ui/format.ts";
import { Empty, Failure } from "../ui/notice.tsx";
import { type Loaded, useLoaded } from "../ui/use-async.ts";
import { WithMailbox } from "../waits/mailbox.tsx";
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

/** A graph that has not run. Its first run makes the thread. */
export function NewThread({ client, navigation, lead, graph, onChange }: PageProps): ReactNode {
  const { value, error, reload } = useAssistant(client, graph);
  const [chosen, setOptions] = useState<Options>();
  const [threadId] = useState(() => v7());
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
    // The list is told in any case, since a request whose reply was lost may have made the thread.
    await sendRun(client, { threadId, assistant: graph, creates: true }, request).finally(onChange);
    lastStarted.set(graph, request);
    justMade = threadId;
    navigation.go({ graph, thread: threadId, view: navigation.route.view });
  };
  const options = chosen ?? optionsFrom(value.schemas, lastStarted.get(graph) ?? {});
  const driver = { threadId, schemas: value.schemas, description: value.description, options, setOptions, run };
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
  const snapshot = useSyncExternalStore(live.subscribe, live.snapshot);
  const { thread, graph, record, runId, settings, error } = snapshot;
  const sender = useSender(client, id, snapshot);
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
        {fresh && <TypeAhead threadId={id} />}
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
    threadId: id,
    schemas,
    fresh,
    note: sender.note,
    unsettled: sender.unsettled,
    refused: sender.refused,
    options: chosen ?? optionsFrom(schemas, settings ?? {}),
    setOptions,
    async run(request, shown) {
      await sender.send(assistantId, request, shown).finally(live.refresh);
      navigation.adjust({ step: undefined, fork: undefined });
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
  const view = (
    <ThreadView
      {...{ thread, navigation, lead }}
      graph={graph ?? served?.graph}
      title={name ?? "Thread"}
      subtitle={shortId(id)}
      driver={served && assistant !== undefined ? driverOf(served.schemas, assistant) : undefined}
      offline={error ?? (isRefusal(unserved, 404) ? undefined : unserved)}
    />
  );
  return (
    <ServerCalls client={client} id={id} runs={served !== undefined}>
      <Host value={{ client, threadId: id, graphName: name, replays: assistant !== undefined }}>
        <WithMailbox client={client} record={record} onSent={live.refresh}>
          <CallOpener thread={thread}>{view}</CallOpener>
        </WithMailbox>
      </Host>
    </ServerCalls>
  );
}
