import type { PricedUsage } from "@pawl/trace/format";
import { type ReactNode, use, useCallback, useMemo, useState } from "react";
import { type Step, type Thread, walkSpans } from "../model/thread.ts";
import { Segments } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { formatCount, plural } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { Problem } from "../ui/notice.tsx";
import { useLoaded } from "../ui/use-async.ts";
import { costByNode, formatCost, isUnknown, type NodeCost, type TokenCost, tokensOf, usageOfCalls } from "./cost.ts";
import { Calls, Prices } from "./host.tsx";
import { OpenCall } from "./open-call.tsx";

const WHOLE = "Whole thread";
const PAGE = 20;

interface CostsProps {
  /** The thread of the graph in view, which may be an inner graph. */
  thread: Thread;
  branch: Step[];
}

function Row({ spent, kind, children }: { spent: TokenCost; kind?: string; children: ReactNode }): ReactNode {
  const unknown = isUnknown(spent) || spent.calls === 0;
  const tokens = (count: number): string => (unknown ? "–" : formatCount(count));
  return (
    <tr data-kind={kind}>
      <th scope="row">{children}</th>
      <td>{formatCount(spent.calls)}</td>
      <td>{tokens(spent.input_tokens)}</td>
      <td className="cached">{tokens(spent.cache_read_tokens)}</td>
      <td>{tokens(spent.output_tokens)}</td>
      <td>{formatCost(spent) ?? <span className="hint">{unknown ? "Unknown" : "No price"}</span>}</td>
    </tr>
  );
}

function NodeRows({ node: { caller, calls, spent } }: { node: NodeCost }): ReactNode {
  const [shown, setShown] = useState(0);
  const [prices, opener] = [use(Prices), use(OpenCall)];
  return (
    <>
      <Row spent={spent}>
        <button type="button" aria-expanded={shown > 0} onClick={() => setShown(shown > 0 ? 0 : PAGE)}>
          <Icon name={shown > 0 ? "down" : "right"} />
          {caller}
        </button>
      </Row>
      {calls.slice(0, shown).map((call, place) => (
        <Row key={call.span.id} kind="call" spent={usageOfCalls([call], prices).total}>
          <button type="button" className="more" onClick={() => opener?.open(call)}>
            Call {place + 1}, {call.span.name}
          </button>
        </Row>
      ))}
      {shown > 0 && calls.length > shown && (
        <tr data-kind="call">
          <th scope="row" colSpan={6}>
            <button type="button" className="more" onClick={() => setShown(shown * 5)}>
              {plural(calls.length - shown, "more call")}
            </button>
          </th>
        </tr>
      )}
    </>
  );
}

function notesOn({ total, unpriced }: PricedUsage): string[] {
  return [
    unpriced.length > 0 &&
      `There is no price for ${unpriced.join(", ")}. Give prices in pawl.json, to the server, or to record.`,
    total.unreported_calls > 0 &&
      `${plural(total.unreported_calls, "call")} reported no tokens, or not all, so the true figures may be higher.`,
  ].filter((note) => typeof note === "string");
}

function CostTable({ thread: shown, branch, counted }: CostsProps & { counted: PricedUsage | undefined }): ReactNode {
  const [scope, setScope] = useState(WHOLE);
  const thread = shown.outer ?? shown;
  const prices = use(Prices);
  const ids = new Set(branch.flatMap(({ tasks }) => [...walkSpans(tasks)].map(([{ id }]) => id)));
  const all = [...thread.modelCalls.byId.values()];
  const onBranch = all.filter(({ span }) => ids.has(span.id));
  const calls = scope === WHOLE ? all : onBranch;
  const usage = usageOfCalls(calls, prices);
  const whole = scope === WHOLE ? counted : undefined;
  return (
    <div className="costs">
      {onBranch.length < all.length && (
        <Segments
          choices={[WHOLE, shown.outer ? "This inner graph" : "This branch"]}
          value={scope}
          onChange={setScope}
        />
      )}
      <table>
        <thead>
          <tr>
            <th scope="col">By node</th>
            <th scope="col">Calls</th>
            <th scope="col">Tokens in</th>
            <th scope="col" className="cached">
              Cached
            </th>
            <th scope="col">Out</th>
            <th scope="col">Cost</th>
          </tr>
        </thead>
        <tbody>
          {costByNode(calls, prices).map((node) => (
            <NodeRows key={node.caller} node={node} />
          ))}
          <Row kind="total" spent={usage.total}>
            {whole ? "These calls" : scope}
          </Row>
          {whole && (
            <Row kind="total" spent={whole.total}>
              Whole thread
            </Row>
          )}
        </tbody>
        <tbody>
          <tr>
            <th scope="rowgroup" colSpan={6}>
              By model
            </th>
          </tr>
          {Object.entries((whole ?? usage).models).map(([model, spent]) => (
            <Row key={model} spent={spent}>
              {model}
            </Row>
          ))}
        </tbody>
      </table>
      {whole && (
        <p className="hint">
          The thread has also counted tokens that no call here shows, such as those of pruned steps, of cut-off calls
          and of recordUsage.
        </p>
      )}
      {notesOn(whole ?? usage).map((note) => (
        <p key={note} className="hint">
          {note}
        </p>
      ))}
    </div>
  );
}

/** What the thread has used on all its branches. It opens the figures by node, call and model. */
export function Costs({ thread: shown, branch }: CostsProps): ReactNode {
  const thread = shown.outer ?? shown;
  const [open, setOpen] = useState(false);
  const [prices, server] = [use(Prices), use(Calls)];
  const { byId, version } = thread.modelCalls;
  const resting = thread.running.size === 0;
  // The calls change in place, and `version` and `resting` say when.
  const traced = useMemo(() => usageOfCalls([...byId.values()], prices), [byId, version, resting, prices]);
  // The server's count is read again after each run.
  const load = useCallback(async () => (resting ? server?.usage() : undefined), [server, resting, resting && version]);
  const { value: saved, error } = useLoaded(load);
  const counted = saved && tokensOf(saved.total) > tokensOf(traced.total) ? saved : undefined;
  const { total } = counted ?? traced;
  if (total.calls === 0) return null;
  const cost = formatCost(total);
  const tokens = `${total.unreported_calls > 0 ? "≥ " : ""}${plural(tokensOf(total), "token")}`;
  return (
    <>
      <button
        type="button"
        className="spent clip"
        title="Tokens and cost of the whole thread"
        onClick={() => setOpen(true)}
      >
        {isUnknown(total) ? plural(total.calls, "model call") : tokens}
        {cost !== undefined && ` · cost ${cost}`}
      </button>
      {open && (
        <Dialog title="Tokens and cost" onClose={() => setOpen(false)}>
          <Problem error={error} />
          <CostTable {...{ branch, counted }} thread={shown} />
        </Dialog>
      )}
    </>
  );
}
