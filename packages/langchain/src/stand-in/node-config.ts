import type { Runtime } from "@pawl/graph";
import { withAmbientConfig } from "../config/ambient-config.ts";
import type { PrivateKeys } from "../task/private-keys.ts";

/** Calls `code` with its runtime as the plain object that LangGraph.js gives, since LangChain copies only own keys. */
export function withNodeConfig<Result>(
  runtime: Runtime,
  keys: Partial<PrivateKeys>,
  code: (config: Runtime) => Result,
): Result {
  const { metadata, executionInfo, serverInfo, control, interrupt, heartbeat } = runtime;
  const configurable = { ...runtime.configurable, ...keys };
  const config = { ...runtime, configurable, metadata, executionInfo, serverInfo, control, interrupt, heartbeat };
  return withAmbientConfig(
    (outer) => ({ ...outer, configurable }),
    () => code(config),
  );
}
