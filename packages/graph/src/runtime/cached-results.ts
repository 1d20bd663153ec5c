import { fingerprint } from "@pawl/base";
import type { TaskResult } from "../checkpoint/saved.ts";
import type { CachePolicy } from "../node/cache.ts";
import { freezeValue } from "../state/freeze.ts";
import { isMessage, MESSAGE } from "../state/message-protocol.ts";
import { valueAt, type Write } from "../state/write.ts";
import type { GraphTable } from "../table/graph-table.ts";
import type { Attempt } from "./attempt.ts";
import { type CacheSlot, cacheSlot, uniqueIdOf } from "./cache-slot.ts";

/**
 * The cache namespace of a node. A named graph is identified by its name and nodes, and an unnamed one by object
 * identity.
 */
export function nodeNamespace({ options, nodes }: GraphTable, node: string): string[] {
  const graph = options.name === undefined ? uniqueIdOf(nodes) : fingerprint(options.name, ...[...nodes.keys()].sort());
  return ["nodes", graph, node];
}

/** Changes the writes that add to a history. */
function mapHistories(
  { run }: Attempt,
  result: TaskResult,
  change: (messages: unknown[], key: string) => unknown,
): TaskResult {
  const writes = result.writes.map((write): Write => {
    const { key, value, op } = write;
    const isHistory = op === undefined && Array.isArray(value) && run.graph.fields.get(key)?.reducer?.diff;
    return isHistory ? { key, value: freezeValue(change([...value], key)) } : write;
  });
  return { ...result, writes };
}

/**
 * Prepares a result for the cache. It drops the thread's own messages and the ids of new ones, so that each use adds
 * new messages.
 */
function portable(attempt: Attempt, result: TaskResult): TaskResult {
  return mapHistories(attempt, result, (messages, key) => {
    const history = valueAt(attempt.step.values, key);
    const known = new Map((Array.isArray(history) ? history : []).map((message) => [message?.id, message]));
    const resets = messages.some((message) => isMessage(message) && message.type === "remove");
    return messages.flatMap((message) => {
      if (!isMessage(message) || message.type === "remove") return message;
      if (!known.has(message.id)) return message[MESSAGE].withoutId(message);
      return known.get(message.id) === message && !resets ? [] : message;
    });
  });
}

/** The slot for the result of an attempt's node. */
export function nodeSlot(attempt: Attempt, policy: CachePolicy): CacheSlot<TaskResult> {
  const { graph } = attempt.run;
  const slot = cacheSlot<TaskResult>(attempt, policy, nodeNamespace(graph, attempt.node.name), [attempt.input]);
  const identify = (messages: unknown[], key: string): unknown =>
    graph.fields.get(key)?.reducer?.prepare?.(messages) ?? messages;
  return {
    async read() {
      const found = await slot.read();
      return found && mapHistories(attempt, found, identify);
    },
    write: (result) => slot.write(portable(attempt, result)),
  };
}
