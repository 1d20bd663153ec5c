import { useState } from "react";
import { cameTooLate, decidedBy } from "../interrupts/decided.ts";
import { useClosed } from "../interrupts/use-closed.ts";
import type { Interrupt } from "../model/steps.ts";
import { type Client, RefusedError, threadPath } from "./client.ts";
import type { ThreadSnapshot } from "./live-thread.ts";
import type { RunRecord, RunRequest, ThreadRecord } from "./resources.ts";
import { sendRun } from "./send-run.ts";

/** What a person had in view when they answered, continued or retried. Without interrupts, it is a halted step. */
export interface Shown {
  interrupts: Interrupt[];
}

/** Something to tell a person that is no fault. */
export interface Note {
  text: string;
  dismiss: () => void;
}

/** Sends a thread's runs, and says when one was not needed because another page or program came first. */
export interface Sender {
  send(assistant: string, request: RunRequest, shown?: Shown): Promise<void>;
  note: Note | undefined;
  /** Whether an interrupt has just closed without this page's doing. */
  unsettled: boolean;
  refused: RunRecord | undefined;
}

const MOVED_ON = "The thread had moved on, so nothing was run. This is how it stands now.";
const CLOSED = "That interrupt had already closed. This answer changed nothing.";

/** Of some runs, newest first, those that came after one. */
function runsAfter(runs: RunRecord[], last: RunRecord | undefined): RunRecord[] {
  const index = runs.findIndex(({ run_id }) => run_id === last?.run_id);
  return index < 0 ? runs : runs.slice(0, index);
}

/** Why what was shown can no longer be acted on, or undefined if it can. */
async function overtaken(
  client: Client,
  path: string,
  seen: ThreadSnapshot,
  shown: Shown,
  runs: RunRecord[],
): Promise<string | undefined> {
  const since = runsAfter(runs, seen.runs?.[0]);
  // An answer names its interrupt, so it does no harm that the thread has changed in other ways.
  if (shown.interrupts.length > 0) return decidedBy(since, shown.interrupts);
  if (since.length > 0) return MOVED_ON;
  const record = await client.send<ThreadRecord>("GET", path);
  if (record.updated_at === seen.record?.updated_at) return undefined;
  const { checkpoint } = await client.send<{ checkpoint: { checkpoint_id: string } }>("GET", `${path}/state`);
  return seen.thread.checkpoints.has(checkpoint.checkpoint_id) ? undefined : MOVED_ON;
}

/** The latest run, if it was turned down. Without a trace of it, what tells is that it left the thread as it was. */
function refusedRun({ thread, record, runs: [latest] = [] }: ThreadSnapshot): RunRecord | undefined {
  if (latest?.status !== "error" || record === undefined) return undefined;
  const unchanged = !["error", "busy"].includes(record.status) && (record.state_updated_at ?? "") <= latest.created_at;
  return thread.refusal !== undefined || unchanged ? latest : undefined;
}

/** The sender of a thread that the page shows as `seen`. */
export function useSender(client: Client, threadId: string, seen: ThreadSnapshot): Sender {
  const [last, setLast] = useState<{ text?: string; runId?: string; shown?: Shown }>({});
  const { runs = [] } = seen;
  const [answered, setAnswered] = useState<Interrupt[]>([]);
  const refused = refusedRun(seen);
  // An interrupt whose answer was refused is as open as any other.
  const own = refused !== undefined && refused.run_id === last.runId ? [] : answered;
  const closed = useClosed(seen.thread, runs, own);

  async function send(assistant: string, request: RunRequest, shown?: Shown): Promise<void> {
    setLast({});
    setAnswered(shown?.interrupts ?? []);
    closed.dismiss();
    async function check(): Promise<{ text?: string; after?: string | null }> {
      if (shown === undefined) return {};
      const path = threadPath(threadId);
      const latest = await client.send<RunRecord[]>("GET", `${path}/runs?limit=100`);
      return { text: await overtaken(client, path, seen, shown, latest), after: latest[0]?.run_id ?? null };
    }
    // Two pages that continue the same halt at the same moment both pass the check, and send the same key.
    const halt = shown?.interrupts.length === 0 ? (request.checkpoint_id ?? seen.thread.head?.checkpointId) : undefined;
    const key = halt && `continue ${halt} after ${runs[0]?.run_id}`;
    let { text, after } = await check();
    try {
      if (text === undefined) {
        setLast({ shown, runId: (await sendRun(client, { threadId, assistant, key, after }, request)).run_id });
        return;
      }
    } catch (error) {
      const cameSecond = error instanceof RefusedError && ["THREAD_BUSY", "THREAD_MOVED_ON"].includes(error.code ?? "");
      text = cameSecond ? (await check()).text : undefined;
      if (text === undefined) throw error;
    }
    setLast({ text });
  }

  const late = cameTooLate(runs.find(({ run_id }) => run_id === last.runId));
  const text = late ? (decidedBy(runs, last.shown?.interrupts ?? []) ?? CLOSED) : (last.text ?? closed.text);
  function dismiss(): void {
    setLast({});
    closed.dismiss();
  }
  return { send, note: text === undefined ? undefined : { text, dismiss }, unsettled: closed.justNow, refused };
}
