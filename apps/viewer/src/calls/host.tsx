import type { JsonObject, PricedUsage, PriceTable } from "@pawl/trace/format";
import { createContext, type ReactNode, useMemo } from "react";
import { type Client, threadPath } from "../server/client.ts";

/** What a model call is tried with. */
export interface Trial {
  task_id: string;
  tool_call_id: string | undefined;
  digest: string;
  messages: ({ from: number; text?: string } | { role: string; text: string })[];
  settings: Record<string, number | null>;
  run_code: boolean;
}

/** The model's reply. `changed` names the parts of the request that the current code builds differently from the saved call. */
export interface Tried {
  reply: JsonObject;
  changed: string[];
  usage: PricedUsage;
}

/** What only a server can tell of a thread's model calls, or do with them. */
export interface CallServer {
  usage(): Promise<PricedUsage>;
  /** Undefined if it does not run the thread's graph. */
  tryCall?: (runId: string, trial: Trial) => Promise<Tried>;
}

/** The prices that the server or the recording was given. */
export const Prices = createContext<PriceTable | undefined>(undefined);

/** Undefined in a recording. */
export const Calls = createContext<CallServer | undefined>(undefined);

/** Lets the views of a thread reach its server. `runs` says whether that has the thread's graph. */
export function ServerCalls(props: { client: Client; id: string; runs: boolean; children: ReactNode }): ReactNode {
  const { client, id, runs } = props;
  const server = useMemo((): CallServer => {
    const path = threadPath(id);
    const tryCall = (runId: string, trial: Trial): Promise<Tried> =>
      client.send("POST", `${path}/runs/${encodeURIComponent(runId)}/model-calls/try`, trial);
    return { usage: () => client.send("GET", `${path}/usage`), tryCall: runs ? tryCall : undefined };
  }, [client, id, runs]);
  return <Calls value={server}>{props.children}</Calls>;
}
