import { setIntegration } from "@pawl/graph";
import { callbackListener } from "./callback-listener.ts";
import { shareAmbientConfig } from "./config/ambient-config.ts";
import { callbacksIn, outerConfig, taskConfig } from "./task-config.ts";

/** Makes graphs share their config with LangChain code, and report to its callbacks. It loads nothing of LangChain. */
export function integrateLangChain(): void {
  shareAmbientConfig(taskConfig);
  setIntegration({ outerConfig, callbacksIn, listenerFor: callbackListener });
}
