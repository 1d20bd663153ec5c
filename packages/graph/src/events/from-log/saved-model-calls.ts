import { fieldsOf, stringOf, type TokenUsage } from "@pawl/base";
import { fromExchangeText, messageIn } from "../../checkpoint/exchanges.ts";
import type { Exchange, SavedCheckpoint, SavedError } from "../../checkpoint/saved.ts";
import type { CallInfo, CallOutcome } from "../run-event.ts";
import type { LogPart } from "./log-parts.ts";

/** A model call, as rebuilt from its saved exchange. */
export interface SavedModelCall extends Pick<Exchange, "unit" | "at" | "n"> {
  readonly task: number;
  /** The unit whose record holds it, which places it among the task's calls. Empty for the task's last record. */
  readonly holder: string;
  readonly info: CallInfo;
  readonly outcome: CallOutcome | { error: Error };
}

function modelCallOutcome({ error, reply, replyId = "" }: Exchange, result: unknown): SavedModelCall["outcome"] {
  if (error !== undefined) {
    const { name, message } = fromExchangeText(error) as SavedError;
    return { error: Object.assign(new Error(message), { name }) };
  }
  const output =
    reply === undefined ? messageIn(result, replyId) : { type: "ai", ...fieldsOf(fromExchangeText(reply)) };
  return { output, usage: fieldsOf(output).usage_metadata as TokenUsage | undefined };
}

/** If the saved model id is a placeholder for a hidden value, the reply may still name the model. */
function nameOf([settings = "{}"]: readonly string[], outcome: SavedModelCall["outcome"]): string {
  const asked = String(fieldsOf(fromExchangeText(settings)).model);
  const { model_name } = fieldsOf(fieldsOf(fieldsOf(outcome).output).response_metadata);
  return asked.includes("⟦") ? (stringOf(model_name) ?? "model") : asked;
}

/** The model calls that were made in a part of a step's log, and not copied into it, oldest first. */
export function savedModelCalls({ checkpoint, log }: SavedCheckpoint, { from, to }: LogPart): SavedModelCall[] {
  const lastMigration = log.findLastIndex(({ kind }) => kind === "migrated");
  const start = Math.max(from, checkpoint.inherited ?? 0);
  const calls = log.slice(start, to).flatMap((record, offset) => {
    if (!("exchanges" in record)) return [];
    const result = record.kind === "done" ? record.result.writes : record.kind === "unit" && record.result;
    const holder = record.kind === "unit" ? record.id : "";
    const attributes = start + offset < lastMigration ? { migrated: true } : undefined;
    return (record.exchanges ?? []).flatMap((exchange): SavedModelCall[] => {
      const { of, unit, at, n, request = [] } = exchange;
      if (of !== "model") return [];
      const outcome = modelCallOutcome(exchange, result);
      const info = { kind: "model", name: nameOf(request, outcome), input: undefined, request, attributes } as const;
      return [{ task: record.task, unit, at, n, holder, info, outcome }];
    });
  });
  return calls.sort((a, b) => a.at - b.at || a.n - b.n);
}
