import { isPlainObject } from "./objects.ts";

const INTERRUPT_ID = /^[0-9a-f]{32}$/;

/** Whether a resume has the form `{ [interruptId]: answer }`. Any other value is one answer without an id. */
export function isAnswersById(resume: unknown): resume is Record<string, unknown> {
  if (!isPlainObject(resume)) return false;
  const keys = Object.keys(resume);
  return keys.length > 0 && keys.every((key) => INTERRUPT_ID.test(key));
}
