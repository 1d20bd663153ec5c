import type { CallTrace } from "@pawl/graph";

/** Ends the trace, which may start later or never, as `outcome` does. */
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
