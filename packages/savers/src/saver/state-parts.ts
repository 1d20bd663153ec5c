import type { Checkpoint, LogRecord, PlannedTask, Write } from "@pawl/graph";
import { isRecord } from "./copier.ts";

/** A log record, or a checkpoint whose values are kept elsewhere. */
export type Body = LogRecord | (Omit<Checkpoint, "values"> & { values?: undefined });

type Replace = (key: string, value: unknown) => unknown;

const mapWrites = (writes: readonly Write[], replace: Replace): Write[] =>
  writes.map((write) => ({ ...write, value: replace(write.key, write.value) }));

function mapTasks(tasks: readonly PlannedTask[], replace: Replace): PlannedTask[] {
  return tasks.map((task) => {
    const { trigger, args } = task;
    if (trigger === "input" && Array.isArray(args)) return { ...task, args: mapWrites(args, replace) };
    if (!isRecord(args)) return task;
    return { ...task, args: Object.fromEntries(Object.entries(args).map(([key, arg]) => [key, replace(key, arg)])) };
  });
}

/**
 * Replaces the parts of a body that may repeat a state key's value: writes, and the fields of a Send's input.
 * Stored rows number the parts in the order in which they are visited here, so that order is part of the format.
 */
export function mapStateParts(body: Body, replace: Replace): Body {
  if (!("kind" in body)) return { ...body, tasks: mapTasks(body.tasks, replace) };
  if (body.kind !== "done") return body;
  const { writes, routes, handoff } = body.result;
  const result = { ...body.result, writes: mapWrites(writes, replace), routes: mapTasks(routes, replace) };
  if (handoff) result.handoff = handoff.map((command) => ({ ...command, writes: mapWrites(command.writes, replace) }));
  return { ...body, result };
}
