import { createContext } from "react";
import type { Client } from "../server/client.ts";

/** The server that has the thread in view. */
export interface ThreadHost {
  client: Client;
  threadId: string;
  graphName: string | undefined;
  /** Whether the server has the thread's code. */
  replays: boolean;
}

/** A recording has none. */
export const Host = createContext<ThreadHost | undefined>(undefined);
