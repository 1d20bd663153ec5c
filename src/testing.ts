export { type ConformanceCase, checkpointerConformance, storeConformance } from "@pawl/memory";
export {
  type ModelScript,
  ScriptExhaustedError,
  type ScriptedModel,
  type ScriptedReply,
  scriptedModel,
} from "@pawl/models";
