import type { Json } from "@pawl/trace/format";
import { createContext, type ReactNode, useCallback, useRef } from "react";
import { v7 } from "uuid";
import { type Client, threadPath } from "../server/client.ts";
import type { ThreadRecord } from "../server/resources.ts";
import { usePolled } from "../ui/use-polled.ts";

const POLL_MS = 1500;

/** A signal, or without that name a steered message, that the thread has yet to take. */
export interface Undelivered {
  key: string;
  signal?: string;
  payload: Json;
  /** Whether the agent has read the message, in a step that has not ended. */
  read?: boolean;
}

/** What has been sent to a thread on a server, and the ways to send more. */
export interface Mailbox {
  threadId: string;
  /** The oldest of `count`. */
  items: Undelivered[];
  count: number;
  /** Whether the thread is at rest and the server will not go on with it by itself. */
  dormant: boolean;
  signal(name: string, payload: unknown): Promise<void>;
  steer(message: string): Promise<void>;
  /** Keeps the thread from waking. */
  stopWaiting(): Promise<void>;
}

/** A recording has none. */
export const MailboxContext = createContext<Mailbox | undefined>(undefined);

interface MailboxProps {
  client: Client;
  record: ThreadRecord;
  onSent: () => void;
  children: ReactNode;
}

/** Gives the views of a thread its mailbox, and keeps that up to date. */
export function WithMailbox({ client, record, onSent, children }: MailboxProps): ReactNode {
  const { thread_id: threadId, status, waiting } = record;
  const path = threadPath(threadId);
  const load = useCallback(() => client.send<Pick<Mailbox, "items" | "count">>("GET", `${path}/inbox`), [client, path]);
  const { value = { items: [], count: 0 }, reload } = usePolled(load, POLL_MS, record);
  // What is sent again after a lost reply keeps its id, so that the thread takes it once.
  const unconfirmed = useRef(new Map<string, string>()).current;

  async function send(route: string, body: object): Promise<void> {
    const asked = JSON.stringify(body);
    const id = unconfirmed.get(asked) ?? v7();
    unconfirmed.set(asked, id);
    await client.send("POST", `${path}/${route}`, { ...body, id });
    unconfirmed.delete(asked);
    reload();
    onSent();
  }
  const mailbox: Mailbox = {
    ...value,
    threadId,
    dormant: status !== "busy" && waiting === null,
    signal: (name, payload) => send("signals", { name, payload }),
    steer: (message) => send("steer", { message }),
    stopWaiting: () => client.send<void>("POST", "runs/cancel", { thread_id: threadId }).finally(onSent),
  };
  return <MailboxContext value={mailbox}>{children}</MailboxContext>;
}
