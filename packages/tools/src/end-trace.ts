import type { CallTrace } from "@pawl/graph";

/** Ends a trace with the result or error of `outcome`. The trace may start later, or never. */
export function endTrace<Output>(outcome: Promise<Output>, trace: () => CallTrace | undefined): Promise<Output> {
  return outcome.then(
    (output) => {
      trace()?.end({ output });
      return output;
    },
    (error: unknown) => {
      trace()?.fail(error);
      throw error;
    },
  );
}
