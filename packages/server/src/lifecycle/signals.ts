import type { Service } from "./service.ts";

const SIGNALS = ["SIGTERM", "SIGINT"] as const;

/** Makes SIGTERM and SIGINT call `close` and then end the process. Gives the `close` to use from then on. */
export function closeOnSignals(close: Service["close"]): Service["close"] {
  const closeOnce: Service["close"] = (options) => {
    // From here on a second signal ends the process at once.
    for (const signal of SIGNALS) process.off(signal, exit);
    return close(options);
  };
  const exit = (): void => void closeOnce().then(() => process.exit());
  for (const signal of SIGNALS) process.on(signal, exit);
  return closeOnce;
}
