import { ServerSetupError } from "../protocol/errors.ts";
import { isCluster, type ServerOptions, toSettings } from "../settings/options.ts";
import { type Service, startService } from "./service.ts";
import { closeOnSignals } from "./signals.ts";

type OnlyForServers = "db" | "readOnly" | "execute" | "apiKey" | "auth" | "allowedHosts" | "allowedOrigins";

/** Options of `startWorker`. Give it the same graphs, store and classes as the servers. */
export interface WorkerOptions extends Omit<ServerOptions, OnlyForServers> {
  /** The `postgres://` URL of the servers' database. */
  db: string;
  /** Whether SIGTERM and SIGINT hand the worker's runs over and then end the process. `true` by default. */
  handleSignals?: boolean | undefined;
}

/** A process that executes runs, and answers no API requests. */
export type PawlWorker = Service;

/** Executes the runs that servers on the same PostgreSQL database accept. */
export async function startWorker({ handleSignals = true, ...options }: WorkerOptions): Promise<PawlWorker> {
  const settings = toSettings(options);
  if (!isCluster(settings)) {
    throw new ServerSetupError("INVALID_OPTION", "A worker needs the postgres:// URL of its servers' database as db.");
  }
  const service = await startService(settings);
  // During an outage there is no open socket to keep the process alive.
  const alive = setInterval(() => undefined, 60_000);
  const close: Service["close"] = (closeOptions) => service.close(closeOptions).finally(() => clearInterval(alive));
  return { metricsUrl: service.metricsUrl, close: handleSignals ? closeOnSignals(close) : close };
}
