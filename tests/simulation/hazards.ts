/** All that can provoke a fault. Each can be switched off, and a seed uses a random part of those that are on. */
export const HAZARDS = [
  // During a run
  "crash",
  "failed-save",
  "cancel",
  "effect-throws",
  "reordered-calls",
  // Between runs
  "new-job",
  "reminder",
  "answer-twice-at-once",
  "answer-twice-in-turn",
  "late-answer",
  "fork",
  "answer-older-branch",
  "answer-answered-checkpoint",
  "copy",
  "update-state",
  "missing-context",
  "older-code",
  "failed-migration",
  // Deploys
  "deploy-rules",
  "deploy-defaults",
  "deploy-middleware",
  "deploy-edges",
  "deploy-data",
  "deploy-version",
  // In the program
  "shared-reducers",
  "stateful-child",
  "refused-update",
  "timers",
  "signals",
  "steering",
] as const;

export type Hazard = (typeof HAZARDS)[number];
