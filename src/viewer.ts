export { type Recordable, RecordingError, type RecordOptions, type RunPath, record, trackPath } from "@pawl/trace";
