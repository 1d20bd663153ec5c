/** What the simulation checks. */
export const RULES = {
  "rejected-never-runs": "A rejected call never runs.",
  "runs-as-shown": "An approved or edited call runs with the arguments that the person saw.",
  "approval-is-asked": "A call that needs approval does not run without a decision.",
  "answer-reaches-its-interrupt": "An answer reaches only the interrupt that was shown.",
  "spent-answer-is-refused": "A doubled or late answer is refused.",
  "finished-stays-finished": "A finished call never runs again on its branch.",
  "repeat-keeps-its-key": "A call that was cut off runs again under the same idempotency key.",
  "own-result": "Each call gets its own result.",
  "key-has-one-set-of-arguments": "One idempotency key never has two sets of arguments.",
  "key-has-one-branch": "A fork or a copy has idempotency keys of its own.",
  "context-is-kept": "A run does not continue without the context that it had.",
  "writes-count-once": "A reducer gets each write once.",
  "child-follows-its-branch": "A child with checkpointer: true remembers its own branch, and no other.",
  "sleep-ends-on-time": "A sleep does not end early, and a restart does not move its time.",
  "signal-comes-once": "A signal that is sent twice under one id reaches its wait once.",
  "steering-is-kept": "A steered message is in the history once, or still in the inbox.",
  "state-is-migrated-once": "Each value and each saved write goes through each migration once.",
  "other-version-changes-nothing": "Older code, and a migration that fails, are refused and save nothing.",
  "job-is-complete": "A run that ends has done all of its job.",
  "thread-goes-on": "The thread can always be read, updated and run to its end.",
} as const;

export type Rule = keyof typeof RULES;

export interface Violation {
  readonly rule: Rule;
  readonly detail: string;
}
