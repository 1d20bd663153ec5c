import { setIntegration } from "@pawl/graph";
import { callbackListener } from "./callback-listener.ts";
import { shareAmbientConfig } from "./config/ambient-config.ts";
import { makeGraphsRunnable } from "./graph-runnable.ts";
import { traceStandaloneCall } from "./standalone-call.ts";
import { streamEventsV2 } from "./stream-events/version-2.ts";
import { streamEventsV3 } from "./stream-events/version-3.ts";
import { callbacksIn, outerConfig, taskConfig } from "./task-config.ts";

/** Makes graphs share their config with LangChain code, and report to its callbacks. It loads nothing of LangChain. */
export function integrateLangChain(): void {
  shareAmbientConfig(taskConfig);
  makeGraphsRunnable();
  setIntegration({
    outerConfig,
    callbacksIn,
    traceCall: traceStandaloneCall,
    listenerFor: callbackListener,
    streamEvents: { v2: streamEventsV2, v3: streamEventsV3 },
  });
}
