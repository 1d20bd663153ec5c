import type { Json, TraceInterrupt } from "@pawl/trace/format";
import type { Schema } from "../forms/fields.ts";
import { isRecord } from "../values/json.ts";
import { specialsIn } from "../values/specials.ts";

/** What a reviewer may do with a tool call. */
export type Verdict = "approve" | "edit" | "reject" | "respond";

/** Resumes a run with answers, by their interrupts' ids. */
export type Answer = (answers: Record<string, unknown>) => Promise<void>;

/** A tool call that awaits review. */
export interface Review {
  /** Unique in the thread. */
  key: string;
  interruptId: string;
  callId: unknown;
  name: string;
  args: Record<string, unknown>;
  description?: string;
  /** The inner agent that makes the call. */
  by?: string;
  allowed: Verdict[];
  schema?: Schema;
}

const USUAL: Verdict[] = ["approve", "edit", "reject"];

function verdictsFor(allowed: unknown, args: Json): Verdict[] {
  const verdicts = Array.isArray(allowed) ? [...USUAL, "respond" as const].filter((v) => allowed.includes(v)) : USUAL;
  // An edit sends back every argument, so it would replace those that the trace shortened with their stand-ins.
  return specialsIn(args).next().done ? verdicts : verdicts.filter((verdict) => verdict !== "edit");
}

/** The calls of an interrupt that asks for tool approvals. Any other interrupt has none. */
export function reviewsIn({ id: interruptId, value }: TraceInterrupt): Review[] {
  const asked: unknown = value;
  if (!isRecord(asked) || !Array.isArray(asked.actionRequests) || !Array.isArray(asked.reviewConfigs)) return [];
  const { actionRequests: requests, reviewConfigs } = asked;
  if (!requests.every((each) => isRecord(each) && typeof each.name === "string")) return [];
  const configs = reviewConfigs.filter(isRecord);
  return requests.map(({ id, name, args, description }, index) => {
    const config = [configs[index], ...configs].find((each) => each?.actionName === name);
    return {
      key: `${interruptId} ${index}`,
      interruptId,
      callId: id,
      name,
      args: isRecord(args) ? args : {},
      // The middleware's own description ends with the name and the arguments, which the form shows anyway.
      description:
        typeof description === "string"
          ? description.replace(`\n\nTool: ${name}\nArgs: ${JSON.stringify(args)}`, "")
          : undefined,
      allowed: verdictsFor(config?.allowedDecisions, args),
      schema: isRecord(config?.argsSchema) ? config.argsSchema : undefined,
    };
  });
}

/** The decisions of an answer to such an interrupt, in the order of its calls. */
export function decisionsIn(answer: unknown): Record<string, unknown>[] {
  const decisions = isRecord(answer) && Array.isArray(answer.decisions) ? answer.decisions : [];
  return decisions.map((decision) => (isRecord(decision) ? decision : {}));
}
