import { v5, v7 } from "uuid";
import { sha256 } from "./platform/hash.ts";

const UUID_BYTES = 16;

/** A pool of random bytes for many ids, because one large draw is much cheaper than many small ones. */
const entropy = new Uint8Array(256 * UUID_BYTES);
/** Drawn with the first id, as workerd gives no random values while a module loads. */
let firstSequence: number | undefined;
let made = 0;

/** A new id for a checkpoint or run: a UUID that sorts after those that this process made before. */
export function newId(): string {
  firstSequence ??= (crypto.getRandomValues(new Uint32Array(1))[0] as number) >>> 1;
  const offset = (made * UUID_BYTES) % entropy.length;
  if (offset === 0) crypto.getRandomValues(entropy);
  return v7({ random: entropy.subarray(offset, offset + UUID_BYTES), seq: (firstSequence + made++) % 2 ** 32 });
}

/** A hash of the parts, as 32 hex digits. Boundaries count, so ("ab", "c") and ("a", "bc") differ. */
export const fingerprint = (...parts: string[]): string => sha256(JSON.stringify(parts)).slice(0, 32);

/** The id of a checkpoint's nth task: the checkpoint's id with its random last 48 bits advanced. */
export function nthTaskId(checkpointId: string, index: number): string {
  const tail = (Number.parseInt(checkpointId.slice(-12), 16) + index + 1) % 2 ** 48;
  return checkpointId.slice(0, -12) + tail.toString(16).padStart(12, "0");
}

/** The id of a durable unit within a task. The task's own code is the unit "". */
export function unitId(taskId: string, unit: string): string {
  return unit === "" ? taskId : fingerprint(taskId, unit).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** The id that LangGraph.js gives a task: a UUID of version 5, from its checkpoint's id and the parts that name it. */
export function idInCheckpoint(checkpointId: string, parts: readonly unknown[]): string {
  const bytes = checkpointId.replaceAll("-", "").match(/../g) ?? [];
  return v5(
    JSON.stringify(parts),
    Uint8Array.from(bytes, (byte) => Number.parseInt(byte, 16)),
  );
}
