import { createContext, type ReactNode, useContext, useState } from "react";
import { calledBy, callsWithin, labelOf } from "../model/inner.ts";
import { nameOf } from "../model/node-id.ts";
import type { Inner, Span } from "../model/thread.ts";
import type { Position } from "../thread/position.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { formatCount } from "../ui/format.ts";
import { StatusIcon } from "../ui/status.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import { preview } from "../values/json.ts";

interface StepIntoActions {
  position: Position;
  /** The ids of the nodes that have called a graph. */
  nodes: ReadonlySet<string | undefined>;
  /** Steps into the only one of some calls, or asks which. */
  choose: (name: string, calls: Inner[]) => void;
}

const Context = createContext<StepIntoActions | undefined>(undefined);

function Chooser(props: { name: string; calls: Inner[]; position: Position; onClose: () => void }): ReactNode {
  const { calls, position, onClose } = props;
  const row = (call: Inner, index: number): ReactNode => (
    <button
      type="button"
      className="inner-call"
      onClick={() => {
        onClose();
        position.enter(call);
      }}
    >
      <StatusIcon status={call.caller.status} />
      <strong className="clip">{`${formatCount(index + 1)}. ${labelOf(call)}`}</strong>
      <code className="clip">{preview(call.caller.input ?? call.first ?? {})}</code>
      <small>Step {formatCount(position.branch.indexOf(call.task.step))}</small>
    </button>
  );
  return (
    <Dialog title={`Which call of ${props.name}?`} onClose={onClose}>
      <div className="inner-calls" style={{ height: Math.min(calls.length, 12) * 38 + 16 }}>
        <VirtualList label="Calls" items={calls} rowHeight={38} keyOf={({ id }) => id}>
          {row}
        </VirtualList>
      </div>
    </Dialog>
  );
}

/** Lets the nodes, rows and tool calls below it lead into the graphs that they ran. */
export function StepIntoProvider({
  position,
  children,
}: {
  position: Position | undefined;
  children: ReactNode;
}): ReactNode {
  const [asked, setAsked] = useState<{ name: string; calls: Inner[] }>();
  function choose(name: string, calls: Inner[]): void {
    if (calls.length === 1) position?.enter(calls[0]);
    else setAsked({ name, calls });
  }
  const nodes = new Set(position && callsWithin(position.thread, position.branch).map(({ task }) => task.nodeId));
  return (
    <Context value={position && { position, nodes, choose }}>
      {children}
      {asked && position && <Chooser {...asked} position={position} onClose={() => setAsked(undefined)} />}
    </Context>
  );
}

/** Steps into what a task or tool call ran. It shows nothing for one that ran no graph. */
export function StepInto({ span, captioned }: { span: Span | undefined; captioned?: boolean }): ReactNode {
  const entrances = useContext(Context);
  const calls = span?.called || span?.earlier ? calledBy(span) : [];
  if (entrances === undefined || span === undefined || calls.length === 0) return null;
  const [label, onClick] = [`Step into ${span.name}`, () => entrances.choose(span.name, calls)];
  return captioned ? (
    <Button icon="enter" aria-label={label} onClick={onClick}>
      Step into
    </Button>
  ) : (
    <IconButton icon="enter" label={label} onClick={onClick} />
  );
}

/** Steps into what the tool call with an id ran. Ids can come again, so it is the latest up to the step after this. */
export function StepIntoTool({ toolCallId, name }: { toolCallId: unknown; name: string }): ReactNode {
  const position = useContext(Context)?.position;
  if (position === undefined || toolCallId === undefined || position.thread.inners.size === 0) return null;
  const calls = callsWithin(position.thread, position.branch.slice(0, position.index + 2));
  const call = calls.findLast(({ caller }) => caller.toolCallId === toolCallId && caller.name === name);
  return <StepInto span={call?.caller} captioned />;
}

/** Steps into what a node ran: at the step in view, or else at any on the branch. */
export function StepIntoNode({ id }: { id: string }): ReactNode {
  const entrances = useContext(Context);
  if (!entrances?.nodes.has(id)) return null;
  const { position, choose } = entrances;
  function enter(): void {
    const calls = callsWithin(position.thread, position.branch).filter(({ task }) => task.nodeId === id);
    const here = calls.filter(({ task }) => task.step === position.step);
    choose(nameOf(id), here.length > 0 ? here : calls);
  }
  return <IconButton icon="enter" label={`Step into ${nameOf(id)}`} onClick={enter} />;
}
