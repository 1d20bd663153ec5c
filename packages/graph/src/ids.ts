import { hash } from "node:crypto";
import { v7 } from "uuid";

/** A new id for a checkpoint or run. Ids made later sort later. */
export const newId = (): string => v7();

/** 32 hex digits that depend on every part and on where each ends. */
export const fingerprint = (...parts: string[]): string => hash("sha256", JSON.stringify(parts)).slice(0, 32);

/** The id of a checkpoint's nth task: the checkpoint's id with its random last 48 bits advanced. */
export function nthTaskId(checkpointId: string, index: number): string {
  const tail = (Number.parseInt(checkpointId.slice(-12), 16) + index + 1) % 2 ** 48;
  return checkpointId.slice(0, -12) + tail.toString(16).padStart(12, "0");
}

/** The id of a durable unit within a task. The task's own code is the unit "". */
export function unitId(taskId: string, unit: string): string {
  return unit === "" ? taskId : fingerprint(taskId, unit).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
