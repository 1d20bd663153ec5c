export { type TestClock, testClock } from "@pawl/base";
export { storeConformance } from "@pawl/memory";
export {
  type ModelScript,
  ScriptExhaustedError,
  type ScriptedModel,
  type ScriptedReply,
  scriptedModel,
} from "@pawl/models";
export {
  type Difference,
  type DifferenceGroup,
  type FixtureOptions,
  type ReplayOptions,
  type ReplayReport,
  type ReplayThreadsOptions,
  replay,
  replayThreads,
  type SavedModelCall,
  type Skipped,
  savedModelCalls,
  saveFixture,
  type ThreadsReport,
} from "@pawl/replay";
export { type CheckpointerFactory, checkpointerConformance } from "@pawl/savers";
export type { ConformanceCase } from "@pawl/storage";
