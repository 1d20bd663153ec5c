import { waitAtMost } from "@pawl/base";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { Backend } from "../backend/backend.ts";
import { PROBE_MS } from "../http/readiness.ts";
import type { AttemptObserver } from "../runs/executor.ts";

const SECONDS = [0.05, 0.25, 1, 2.5, 5, 15, 60, 300, 1800, 7200];

/** A process's Prometheus metrics. Labels hold the names of served graphs, and nothing of any owner, thread or run. */
export function createMetrics({ runs, settings }: Backend): { registry: Registry; observe: AttemptObserver } {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  new Gauge({
    name: "pawl_queue_depth",
    help: "Unfinished runs in the whole database.",
    labelNames: ["state"],
    registers,
    async collect() {
      // In an outage this gauge is left out, and the others are still served.
      const depth = await waitAtMost(PROBE_MS, runs.depth()).catch(() => undefined);
      this.reset();
      for (const [state, count] of Object.entries<number>(depth ?? {})) this.set({ state }, count);
    },
  });
  const active = new Gauge({ name: "pawl_runs_active", help: "Runs that this process is executing.", registers });
  const ended = new Counter({
    name: "pawl_runs_total",
    help: "Attempts that this process finished, by how they ended.",
    labelNames: ["graph", "status"],
    registers,
  });
  const duration = new Histogram({
    name: "pawl_run_duration_seconds",
    help: "How long those attempts took.",
    labelNames: ["graph"],
    buckets: SECONDS,
    registers,
  });
  for (const graph of settings.graphs.keys()) ended.inc({ graph, status: "error" }, 0);

  const observe: AttemptObserver = ({ graphId: graph }) => {
    const stopClock = duration.startTimer({ graph });
    active.inc();
    return ({ status }) => {
      active.dec();
      stopClock();
      ended.inc({ graph, status });
    };
  };
  return { registry, observe };
}
