import { setTimeout } from "node:timers/promises";
import { linkSignal, waitAtMost } from "@pawl/base";
import { type Backend, openBackend } from "../backend/backend.ts";
import type { Monitor } from "../monitoring/monitor.ts";
import { logAttempts } from "../monitoring/run-log.ts";
import { Executor } from "../runs/executor.ts";
import { keepExpiring, keepSweeping } from "../runs/removal.ts";
import { keepSchedules } from "../runs/scheduler.ts";
import { keepDelivering } from "../runs/webhooks.ts";
import { isCluster, type Settings } from "../settings/options.ts";
import { keepWaking } from "../waking/waker.ts";

const FLUSH_STREAMS_MS = 20;

/**
 * How long after the grace period `close` waits for an unresponsive database. After that, its runs' claims simply
 * expire.
 */
const CLOSE_TIMEOUT_MS = 10_000;

/** How a server or a worker closes. */
export interface CloseOptions {
  /** How long runs get to reach the end of their step before they are aborted. The option `graceMs` by default. */
  graceMs?: number | undefined;
}

/** What a server and a worker have in common. */
export interface Service {
  /** Where `/metrics` and `/ready` are, if there is a `metricsPort`. */
  metricsUrl: string | undefined;
  /** Stops runs and streams, and closes the database. Unfinished runs continue in the next process that can take them. */
  close(options?: CloseOptions): Promise<void>;
}

async function monitorOf(backend: Backend): Promise<Monitor | undefined> {
  const { metricsPort, metricsHost } = backend.settings;
  if (metricsPort === undefined) return undefined;
  try {
    return await (await import("../monitoring/monitor.ts")).startMonitor(backend, metricsPort, metricsHost);
  } catch (error) {
    await backend.close();
    throw error;
  }
}

/** Opens the database and starts the background work. Closing waits briefly for the requests in `answering`. */
export async function startService(
  settings: Settings,
  answering: Iterable<Promise<unknown>> = [],
): Promise<Service & { backend: Backend }> {
  const draining = new AbortController();
  const closing = linkSignal().controller;
  const backend = await openBackend(settings, { draining: draining.signal, closing: closing.signal });
  const monitor = await monitorOf(backend);
  const observers = [monitor?.observe, settings.logger && logAttempts(settings.logger)].filter((each) => !!each);
  const executor = settings.execute && !settings.readOnly ? new Executor(backend, observers) : undefined;
  executor?.start();
  const upkeep = settings.readOnly
    ? []
    : [keepSweeping, keepExpiring, keepSchedules, keepDelivering, keepWaking].map((keep) => keep(backend));
  let closed: Promise<void> | undefined;

  async function close(graceMs: number): Promise<void> {
    draining.abort();
    // In a cluster other processes go on with the runs, so clients that wait for them may yet be answered.
    await Promise.all([
      executor?.stop(graceMs),
      isCluster(settings) && waitAtMost(graceMs, Promise.allSettled(backend.waits)),
    ]);
    // Streams get a moment to send what their runs wrote last.
    await setTimeout(FLUSH_STREAMS_MS);
    closing.abort();
    // A request whose body never arrives must not hold the server open.
    await waitAtMost(1000, Promise.allSettled([...upkeep, ...answering]));
    await backend.close();
  }

  return {
    backend,
    metricsUrl: monitor?.url,
    close: ({ graceMs = settings.graceMs } = {}) =>
      (closed ??= waitAtMost(graceMs + CLOSE_TIMEOUT_MS, close(graceMs)).finally(() => monitor?.close())),
  };
}
