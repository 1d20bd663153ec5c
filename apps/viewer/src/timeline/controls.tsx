import { type ReactNode, useState } from "react";
import type { SpanStatus } from "../model/thread.ts";
import { IconButton } from "../ui/button.tsx";
import { statusName } from "../ui/status.tsx";
import { useKeys } from "../ui/use-keys.ts";
import { type Filter, isFiltering, NO_FILTER, type Order } from "./arrange.ts";
import type { Arranging } from "./use-arrangement.ts";

const STATUSES: SpanStatus[] = ["failed", "waiting", "paused", "running", "stopped", "done"];

const focus = (input: HTMLInputElement | null): void => input?.focus();

function FilterFields({ filter, setFilter }: Arranging): ReactNode {
  return (
    <div className="toolbar timeline-filter">
      <input
        ref={focus}
        type="search"
        aria-label="Filter by name"
        placeholder="Name"
        value={filter.name}
        onChange={(event) => setFilter({ ...filter, name: event.target.value })}
      />
      <select
        aria-label="Filter by kind"
        value={filter.kind}
        onChange={(event) => setFilter({ ...filter, kind: event.target.value as Filter["kind"] })}
      >
        <option value="">Any kind</option>
        <option value="task">Tasks</option>
        <option value="model">Model calls</option>
        <option value="tool">Tool calls</option>
        <option value="wait">Waits</option>
      </select>
      <select
        aria-label="Filter by status"
        value={filter.status}
        onChange={(event) => setFilter({ ...filter, status: event.target.value as Filter["status"] })}
      >
        <option value="">Any status</option>
        {STATUSES.map((status) => (
          <option key={status} value={status}>
            {statusName(status)}
          </option>
        ))}
      </select>
    </div>
  );
}

/** The timeline's toolbar: `children`, then the ways to sort, filter and collapse. */
export function Controls({ arranging, children }: { arranging: Arranging; children: ReactNode }): ReactNode {
  const { order, setOrder, filter, setFilter, collapsed, toggleAll } = arranging;
  const [filtering, setFiltering] = useState(false);
  function toggleFilter(): void {
    setFiltering(!filtering);
    setFilter(NO_FILTER);
  }
  useKeys({ C: toggleAll });
  return (
    <>
      <div className="toolbar timeline-controls">
        {children}
        <span className="legend">
          <span data-kind="task">Task</span>
          <span data-kind="model">Model</span>
          <span data-kind="tool">Tool</span>
        </span>
        <span className="timeline-arrange">
          <select aria-label="Sort the rows" value={order} onChange={(event) => setOrder(event.target.value as Order)}>
            <option value="start">By start</option>
            <option value="duration">By duration</option>
            <option value="tokens">By tokens</option>
          </select>
          <IconButton icon="filter" label="Filter the rows" aria-expanded={filtering} onClick={toggleFilter} />
          <IconButton
            icon={collapsed ? "unfold" : "fold"}
            label={collapsed ? "Expand all" : "Collapse all"}
            disabled={isFiltering(filter)}
            onClick={toggleAll}
          />
        </span>
      </div>
      {filtering && <FilterFields {...arranging} />}
    </>
  );
}
