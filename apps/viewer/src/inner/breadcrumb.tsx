import type { ReactNode } from "react";
import { labelOf, pathTo } from "../model/inner.ts";
import type { Inner } from "../model/thread.ts";
import type { Position } from "../thread/position.ts";
import { IconButton } from "../ui/button.tsx";
import { formatCount } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { StatusIcon } from "../ui/status.tsx";
import { useKeys } from "../ui/use-keys.ts";
import { preview } from "../values/json.ts";

/** The calls that the same node made on this branch, such as those of its other Sends. */
function siblingsOf(inside: Inner, { thread, branch }: Position): Inner[] {
  const steps = new Set(branch);
  const alike = ({ parent, task, first }: Inner): boolean =>
    parent === inside.parent && task.nodeId === inside.task.nodeId && first !== undefined && steps.has(task.step);
  return [...thread.inners.values()].filter(alike);
}

/** The way from the outermost graph to the inner one in view, and back out. */
export function Breadcrumb({ position, title }: { position: Position; title: string }): ReactNode {
  const { inside, enter, leave, outermost } = position;
  useKeys({ u: inside && (() => leave(inside)) });
  if (inside === undefined) return null;
  const path = pathTo(inside);
  const siblings = siblingsOf(inside, outermost ?? position);
  const place = siblings.indexOf(inside);
  const [previous, next] = [siblings[place - 1], siblings[place + 1]];
  return (
    <nav className="breadcrumb" aria-label="Graphs stepped into">
      <IconButton icon="leave" label="Step out" onClick={() => leave(inside)} />
      <ol>
        {path.map((call, depth) => (
          <li key={call.id}>
            <button type="button" className="clip" onClick={() => leave(call)}>
              {depth === 0 ? title : labelOf(path[depth - 1] as Inner)}
            </button>
            <Icon name="right" />
          </li>
        ))}
        <li aria-current="location">
          <StatusIcon status={inside.caller.status} />
          <strong className="clip">{labelOf(inside)}</strong>
        </li>
      </ol>
      {inside.caller.input !== undefined && <code className="clip">{preview(inside.caller.input)}</code>}
      {siblings.length > 1 && (
        <span className="breadcrumb-calls">
          <IconButton icon="left" label="Previous call" disabled={!previous} onClick={() => enter(previous)} />
          <small>{`Call ${formatCount(place + 1)} of ${formatCount(siblings.length)}`}</small>
          <IconButton icon="right" label="Next call" disabled={!next} onClick={() => enter(next)} />
        </span>
      )}
    </nav>
  );
}
