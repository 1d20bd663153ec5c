import {
  EventPlayer,
  type RunEvent,
  type RunListener,
  type StateSnapshot,
  type StreamMode,
  type ToolChunk,
  VIEWS,
} from "@pawl/graph";
import { streamEventsListener } from "@pawl/langchain";
import { traceListener } from "@pawl/trace";
import type { LogEntry, Needs } from "../events/read-events.ts";
import { toJson } from "../protocol/json.ts";
import type { ServerStreamMode } from "../protocol/run-request.ts";
import { stateJson } from "../protocol/state-json.ts";
import { toolChunkJson } from "../protocol/tool-json.ts";
import { IDS_PER_LINE } from "../tables/event-log.ts";
import { frame } from "./server-sent-events.ts";
import { wholeMessages } from "./whole-messages.ts";

/** Takes one event of a stream mode. */
export type SendChunk = (name: string, ns: readonly string[], chunk: unknown) => void;

const checkpointChunk = (snapshot: StateSnapshot): object => ({
  ...stateJson(snapshot),
  config: snapshot.config,
  parent_config: snapshot.parentConfig ?? null,
});

function toWire(mode: StreamMode, chunk: unknown): unknown {
  if (mode === "tools") return toolChunkJson(chunk as ToolChunk);
  if (mode === "checkpoints") return checkpointChunk(chunk as StateSnapshot);
  const entry = chunk as { type: string; payload: StateSnapshot };
  return mode === "debug" && entry.type === "checkpoint"
    ? { ...entry, payload: checkpointChunk(entry.payload) }
    : chunk;
}

type ListenerOf = (subgraphs: boolean, send: SendChunk) => RunListener;

/** A mode that `graph.stream` has too. */
const graphMode =
  (mode: StreamMode): ListenerOf =>
  (subgraphs, send) => ({
    wants: (type, nested) => (subgraphs || !nested || type === "custom") && type in VIEWS[mode],
    onEvent(event) {
      const chunk = (VIEWS[mode][event.type] as (event: RunEvent) => unknown)(event);
      if (chunk !== undefined) send(mode, subgraphs ? event.ns : [], toWire(mode, chunk));
    },
  });

/** Tokens are not gathered, so that each event of the trace has the same id whenever it is read. */
const traceMode: ListenerOf = (_, send) => {
  const listener = traceListener((event) => send("trace", [], event), { continues: true });
  return {
    wants: (type, nested) => listener.wants?.(type, nested) ?? true,
    onEvent(event) {
      listener.onEvent(event);
      listener.flush();
    },
  };
};

/**
 * The order in which the modes render one event, with the first of that event's ids that each may use. So an event has
 * the same id whichever other modes a client asks for. The first id and the last three are for a run's start and end.
 */
const MODES: Record<ServerStreamMode, [firstId: number, ListenerOf]> = {
  trace: [2, traceMode],
  tools: [30, graphMode("tools")],
  updates: [31, graphMode("updates")],
  values: [32, graphMode("values")],
  custom: [34, graphMode("custom")],
  tasks: [35, graphMode("tasks")],
  checkpoints: [36, graphMode("checkpoints")],
  debug: [37, graphMode("debug")],
  messages: [38, wholeMessages],
  events: [40, (_, send) => streamEventsListener((event) => send("events", [], event))],
  // After `events`, or AG-UI's LangGraph adapter, which asks for both, shows the first token twice.
  "messages-tuple": [97, graphMode("messages")],
};

/** What a client wants of one run. */
export interface ModeOptions {
  modes: readonly ServerStreamMode[];
  subgraphs: boolean;
  /** The id of the last event that it has. */
  after: number;
  /** The step of the run's checkpoint whose state it has. Nothing is sent until the run has come that far. */
  afterStep?: number | undefined;
  /** The server's option. */
  trace: boolean;
}

/** Renders the entries of one run's log, from its first, as the server-sent events of some stream modes. */
export class ModeRenderer {
  readonly #options: ModeOptions;
  readonly #players: { player: EventPlayer; firstId: number; lastId: number }[] = [];
  #nextId = 0;
  #lastId = 0;
  #text = "";
  #awaitedStep: number | undefined;
  #metadata: [value: object, json: string] | undefined;

  constructor(options: ModeOptions) {
    this.#options = options;
    this.#awaitedStep = options.afterStep;
    const all = Object.entries(MODES) as [ServerStreamMode, (typeof MODES)[ServerStreamMode]][];
    for (const [place, [mode, [firstId, listenerOf]]] of all.entries()) {
      if (!options.modes.includes(mode) || (mode === "trace" && !options.trace)) continue;
      const lastId = (all[place + 1]?.[1][0] ?? IDS_PER_LINE - 2) - 1;
      this.#players.push({ player: new EventPlayer(listenerOf(options.subgraphs, this.#send)), firstId, lastId });
    }
  }

  readonly needs: Needs = (type) =>
    (type === "position" && this.#options.afterStep !== undefined) ||
    this.#players.some(({ player }) => player.needs(type));

  render(entry: LogEntry): string {
    const { modes, after } = this.#options;
    if (!("event" in entry)) {
      return entry.id > after && modes.includes(entry.mode as ServerStreamMode)
        ? frame(entry.name, entry.data, entry.id)
        : "";
    }
    this.#text = "";
    for (const { player, firstId, lastId } of this.#players) {
      this.#nextId = entry.id - IDS_PER_LINE + firstId;
      this.#lastId = entry.id - IDS_PER_LINE + lastId;
      player.play(entry.event);
    }
    const { event } = entry;
    const arrives = event.type === "position" && event.ns.length === 0;
    if (arrives && event.checkpoint.step >= (this.#awaitedStep ?? 0)) this.#awaitedStep = undefined;
    return this.#text;
  }

  readonly #send: SendChunk = (name, ns, chunk) => {
    const id = Math.min(this.#nextId++, this.#lastId);
    if (id > this.#options.after && this.#awaitedStep === undefined)
      this.#text += frame([name, ...ns].join("|"), this.#json(name, chunk), id);
  };

  /** Most of a token's frame is metadata, which is the same object for all tokens of a reply. */
  #json(name: string, chunk: unknown): string {
    if (name !== "messages") return toJson(chunk);
    const [message, metadata] = chunk as [unknown, object];
    if (metadata !== this.#metadata?.[0]) this.#metadata = [metadata, toJson(metadata)];
    return `[${toJson(message)},${this.#metadata[1]}]`;
  }
}
