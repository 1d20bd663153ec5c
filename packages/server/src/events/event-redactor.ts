import { isPlainObject } from "@pawl/base";
import { Command, isCommand, ParentCommand, type PlannedTask, type RunEvent, Send, type Write } from "@pawl/graph";

type Keys = readonly string[];

/** A state, an update or a Command, or a list of those, without some keys. */
function without(keys: Keys, value: unknown): unknown {
  const inner = (part: unknown): unknown => without(keys, part);
  if (Array.isArray(value)) return value.map(inner);
  if (value instanceof Send) return new Send(value.node, inner(value.args));
  if (value instanceof ParentCommand) return new ParentCommand(inner(value.commands) as Command[]);
  if (value instanceof Command) {
    const { update, goto } = value;
    const kept = Array.isArray(update) ? update.filter(([key]) => !keys.includes(key)) : inner(update);
    return new Command({ ...value, update: kept as Command["update"], goto: inner(goto) as Command["goto"] });
  }
  return isPlainObject(value)
    ? Object.fromEntries(Object.entries(value).filter(([key]) => !keys.includes(key)))
    : value;
}

const writesWithout = (keys: Keys, writes: readonly Write[]): Write[] =>
  writes.filter(({ key }) => !keys.includes(key));

const tasksWithout = (keys: Keys, tasks: readonly PlannedTask[]): PlannedTask[] =>
  tasks.map((task) => (task.args === undefined ? task : { ...task, args: without(keys, task.args) }));

/** The fields of an event that differ once these state keys are taken out. */
function changesWithout(keys: Keys, event: RunEvent): object | undefined {
  const error = "error" in event && { error: without(keys, event.error) };
  switch (event.type) {
    case "run:start":
    case "task:start":
      return { input: without(keys, event.input) };
    case "values":
      return { values: without(keys, event.values) };
    case "run:end":
      return { ...error, output: without(keys, event.output) };
    case "call:end":
      return { ...error, output: [event.output].flat().some(isCommand) ? without(keys, event.output) : event.output };
    case "checkpoint": {
      const { values, tasks } = event.snapshot;
      const shown = tasks.map((task) => (task.result ? { ...task, result: without(keys, task.result) } : task));
      return { snapshot: { ...event.snapshot, values: without(keys, values), tasks: shown } };
    }
    case "position":
      return {
        log: event.log.map((record) =>
          record.kind === "resumed"
            ? { ...record, writes: writesWithout(keys, record.writes), tasks: tasksWithout(keys, record.tasks) }
            : record,
        ),
      };
    case "task:end": {
      const { result } = event;
      const handoff = result?.handoff?.map((command) => ({
        ...command,
        writes: writesWithout(keys, command.writes),
        goto: tasksWithout(keys, command.goto),
      }));
      const kept = result && { writes: writesWithout(keys, result.writes), routes: tasksWithout(keys, result.routes) };
      return { ...error, output: without(keys, event.output), result: result && { ...result, ...kept, handoff } };
    }
    default:
      return undefined;
  }
}

/**
 * Removes what a run's log must not hold from its events: untracked keys, and the models' prompts if `trace` is off.
 */
export class EventRedactor {
  readonly #trace: boolean;
  /** The untracked keys of each running graph that has any, with those of its callers, whose state it is given. */
  readonly #untracked = new Map<string, Keys>();
  /** The calls that are a library's own steps. They pass updates around, and no stream shows them. */
  readonly #internal = new Set<string>();

  constructor(trace: boolean) {
    this.#trace = trace;
  }

  loggable<Event extends RunEvent>(event: Event): Event {
    if (event.type === "run:start") this.#start(event);
    if (event.type === "call:start" && event.kind === "model" && !this.#trace)
      return { ...event, input: [], request: undefined };
    const keys = this.#untracked.size === 0 ? undefined : this.#untracked.get(event.ns.join("|"));
    if (keys === undefined) return event;
    if (event.type === "call:start" && event.internal) {
      this.#internal.add(event.id);
      return { ...event, input: undefined };
    }
    if (event.type === "call:end" && this.#internal.delete(event.id)) {
      return { ...event, ...changesWithout(keys, event), output: undefined };
    }
    if (event.type === "run:end") this.#untracked.delete(event.ns.join("|"));
    const changes = changesWithout(keys, event);
    return changes === undefined ? event : { ...event, ...changes };
  }

  #start({ ns, untrackedKeys = [] }: Extract<RunEvent, { type: "run:start" }>): void {
    const inherited = ns.flatMap((_, end) => this.#untracked.get(ns.slice(0, end).join("|")) ?? []);
    const keys = [...new Set([...inherited, ...untrackedKeys])];
    if (keys.length > 0) this.#untracked.set(ns.join("|"), keys);
  }
}
