import { describeIssues, parseJsonValue } from "@pawl/base";
import type { InboxItem } from "../checkpoint/inbox.ts";
import { thaw } from "../state/freeze.ts";
import type { Thread } from "./thread.ts";
import type { WaitUnit } from "./wait-unit.ts";

/**
 * Pairs the signals of one name with the waits for it, oldest first. A signal sent after a wait's timeout is left for a
 * later wait, and one that fails the wait's schema is refused.
 */
export async function pairSignals<Wait extends WaitUnit>(
  thread: Thread,
  name: string,
  waits: ReadonlySet<Wait>,
): Promise<Map<Wait, InboxItem>> {
  const items = await thread.undelivered(name);
  const pairs = new Map<Wait, InboxItem>();
  const refused: string[] = [];
  let next = 0;
  for (const wait of waits) {
    if (wait.hasEnded) continue;
    for (let item = items[next]; item !== undefined && !pairs.has(wait); item = items[next]) {
      if (item.sentAt > (wait.wait.until ?? Number.POSITIVE_INFINITY)) break;
      const { schema } = wait.spec;
      const issues = schema && (await parseJsonValue(schema, thaw(item.payload))).issues;
      if (!waits.has(wait)) break;
      next++;
      if (!issues) pairs.set(wait, item);
      else {
        wait.refuse(item, describeIssues(issues));
        refused.push(item.key);
      }
    }
    if (next === items.length) break;
  }
  // The sender may send a corrected payload under the same id.
  if (refused.length > 0) await thread.flush();
  for (const key of refused) await thread.checkpointer.inbox?.forget(thread.id, key);
  return pairs;
}
