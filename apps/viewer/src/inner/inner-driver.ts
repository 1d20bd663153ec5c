import { RefusedError } from "../server/client.ts";
import type { Driver, Stored } from "../thread/driver.ts";

const INSTEAD = "Step out, and fork the step that called it.";

const REASONS = new Map([
  [
    "CHECKPOINT_NOT_FOUND",
    `This graph's steps are not saved in this thread. It has checkpointer: false or a thread of its own, or they were pruned. ${INSTEAD}`,
  ],
  [
    "UNKNOWN_SUBGRAPH",
    "This graph cannot be edited, as the server does not know its code. List it in the subgraphs option of the node that calls it. It can be forked without an edit.",
  ],
]);

function explain(error: unknown): never {
  const reason = error instanceof RefusedError ? REASONS.get(error.code ?? "") : undefined;
  throw reason === undefined ? error : new Error(reason, { cause: error });
}

/** The driver for a reader in an inner graph. New input happens outside that graph, so it leads back out. */
export const innerGraphDriver = (driver: Driver, stepOut: () => void): Driver => ({
  ...driver,
  async run(request, shown) {
    await driver.run(request, shown);
    if (request.input !== undefined && request.input !== null) stepOut();
  },
});

/**
 * The driver for an edit of the inner graph at `ns`. The fork is a new call of that graph, in a fork of those above,
 * so the reader is led out to see them go on.
 */
export function innerForkDriver(
  driver: Driver,
  stored: Stored,
  ns: string,
  stepOut: () => void,
): Driver & { stored: Stored } {
  let edited: string | undefined;
  // A graph with `checkpointer: true` keeps its namespace in a fork. Any other gets one that the thread's head knows.
  const keepsNamespace = !ns.includes(":");
  return {
    ...driver,
    stored: {
      ...stored,
      read: (checkpoint) => stored.read(checkpoint).catch(explain),
      async edit(edit) {
        edited = await stored.edit(edit).catch(explain);
        stepOut();
        return edited;
      },
    },
    async run({ checkpoint_id, ...request }) {
      const atHead = checkpoint_id === edited && !keepsNamespace;
      await driver.run(atHead ? request : { ...request, checkpoint_id, checkpoint: { checkpoint_ns: ns } });
      stepOut();
    },
  };
}
