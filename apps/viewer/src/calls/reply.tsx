import type { JsonObject } from "@pawl/trace/format";
import { type ReactNode, use } from "react";
import type { ModelCall } from "../model/model-calls.ts";
import { formatCount } from "../ui/format.ts";
import { Problem } from "../ui/notice.tsx";
import { isRecord } from "../values/json.ts";
import { formatCost, isUnknown, type TokenCost, usageOfCalls } from "./cost.ts";
import { Prices } from "./host.tsx";
import { MessageBody } from "./sent-message.tsx";

function usageText(spent: TokenCost): string {
  if (isUnknown(spent)) return "No tokens reported";
  const part = (count: number, kind: string): string => (count > 0 ? ` (${formatCount(count)} ${kind})` : "");
  const cost = formatCost(spent);
  return (
    `${formatCount(spent.input_tokens)} tokens in${part(spent.cache_read_tokens, "cached")}, ` +
    `${formatCount(spent.output_tokens)} out${part(spent.reasoning_tokens, "reasoning")} · ` +
    (cost === undefined ? "no price" : `cost ${cost}`)
  );
}

/** What a model gave, and what that used. */
export function Reply(props: { title: string; spent: TokenCost; children: ReactNode }): ReactNode {
  return (
    <section className="reply" aria-label={props.title}>
      <header>
        <h3>{props.title}</h3>
        {props.spent.calls > 0 && <small>{usageText(props.spent)}</small>}
      </header>
      <div className="sent">{props.children}</div>
    </section>
  );
}

/** The reply or error of a call in the trace. */
export function SavedReply({ call, title }: { call: ModelCall; title: string }): ReactNode {
  const { output, error, status } = call.span;
  return (
    <Reply title={title} spent={usageOfCalls([call], use(Prices)).total}>
      {isRecord(output) ? (
        <MessageBody message={output as JsonObject} />
      ) : error ? (
        <Problem error={`${error.name}: ${error.message}`} />
      ) : (
        <p className="hint">{status === "running" ? "The model is replying…" : "No reply was kept."}</p>
      )}
    </Reply>
  );
}
