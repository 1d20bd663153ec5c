import type { Schema } from "../forms/fields.ts";
import { isRecord } from "../values/json.ts";

/** What a reviewer may do with a tool call. */
export type Verdict = "approve" | "edit" | "reject";

/** A tool call that awaits review. */
export interface Review {
  name: string;
  args: Record<string, unknown>;
  description?: string;
  allowed: Verdict[];
  schema?: Schema;
}

const VERDICTS: Verdict[] = ["approve", "edit", "reject"];

/** The calls of a question that asks for tool approvals, or undefined for any other question. */
export function reviewsIn(value: unknown): Review[] | undefined {
  if (!isRecord(value) || !Array.isArray(value.actionRequests) || !Array.isArray(value.reviewConfigs)) return undefined;
  const { actionRequests: requests, reviewConfigs } = value;
  if (requests.length === 0 || !requests.every((each) => isRecord(each) && typeof each.name === "string"))
    return undefined;
  const configs = reviewConfigs.filter(isRecord);
  return requests.map(({ name, args, description }, index) => {
    const config = [configs[index], ...configs].find((each) => each?.actionName === name);
    const allowed = config?.allowedDecisions;
    return {
      name,
      args: isRecord(args) ? args : {},
      description: typeof description === "string" ? description : undefined,
      allowed: VERDICTS.filter((verdict) => !Array.isArray(allowed) || allowed.includes(verdict)),
      schema: isRecord(config?.argsSchema) ? config.argsSchema : undefined,
    };
  });
}
