export { type TestClock, testClock } from "@pawl/base";
export { storeConformance } from "@pawl/memory";
export {
  type ModelScript,
  ScriptExhaustedError,
  type ScriptedModel,
  type ScriptedReply,
  scriptedModel,
} from "@pawl/models";
export { type CheckpointerFactory, checkpointerConformance } from "@pawl/savers";
export type { ConformanceCase } from "@pawl/storage";
