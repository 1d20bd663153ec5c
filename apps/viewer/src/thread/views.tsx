import type { ReactNode } from "react";
import { Conversation } from "../conversation/conversation.tsx";
import { ForkTree } from "../forks/fork-tree.tsx";
import { messagesIn } from "../model/conversation.ts";
import { forkTree } from "../model/steps.ts";
import type { Navigation } from "../shell/route.ts";
import { StateView } from "../state/state-view.tsx";
import { Timeline } from "../timeline/timeline.tsx";
import { Icon } from "../ui/icon.tsx";
import { Boundary, Empty } from "../ui/notice.tsx";
import { useKeys } from "../ui/use-keys.ts";
import { takesMessages } from "./composer.tsx";
import type { Driver } from "./driver.ts";
import type { Position } from "./position.ts";

const TABS = [
  { id: "conversation", name: "Conversation", icon: "chat" },
  { id: "timeline", name: "Timeline", icon: "timeline" },
  { id: "state", name: "State", icon: "braces" },
  { id: "forks", name: "Forks", icon: "branch" },
] as const;

interface ViewsProps {
  position: Position | undefined;
  navigation: Navigation;
  driver: Driver | undefined;
  /** The node to which the timeline is narrowed. */
  node: string | undefined;
  onClearNode: () => void;
  onEdit: (() => void) | undefined;
}

/** The tabs beside the graph. A thread with messages opens on its conversation, and any other on its timeline. */
export function Views({
  position,
  navigation: { route, adjust },
  driver,
  node,
  onClearNode,
  onEdit,
}: ViewsProps): ReactNode {
  const chats = takesMessages(driver) || messagesIn(position?.branch.at(-1)?.values ?? {}).length > 0;
  const tab = TABS.find(({ id }) => id === route.view) ?? TABS[chats && route.span === undefined ? 0 : 1];
  useKeys(Object.fromEntries(TABS.map(({ id }, index) => [index + 1, () => adjust({ view: id })])));
  const forks = position ? forkTree(position.thread) : [];
  const ends = forks.filter(({ last }) => last.children.length === 0).length;

  function content(): ReactNode {
    if (position === undefined) {
      return (
        <Empty icon={tab.icon} title={driver?.cancel ? "Starting the run" : "Nothing has run yet"}>
          {driver &&
            !driver.cancel &&
            (driver.description ?? "Start a run below, and watch it move through the graph.")}
        </Empty>
      );
    }
    if (tab.id === "conversation") return <Conversation position={position} />;
    if (tab.id === "timeline")
      return <Timeline position={position} navigation={{ route, adjust }} node={node} onClearNode={onClearNode} />;
    if (tab.id === "state") return <StateView position={position} onEdit={onEdit} />;
    return <ForkTree position={position} forks={forks} onEdit={onEdit} onPick={adjust} />;
  }
  return (
    <>
      <div className="tabs" role="tablist">
        {TABS.map(({ id, name, icon }) => (
          <button type="button" role="tab" key={id} aria-selected={id === tab.id} onClick={() => adjust({ view: id })}>
            <Icon name={icon} />
            {name}
            {id === "forks" && ends > 1 && <span className="tag">{ends}</span>}
          </button>
        ))}
      </div>
      <div className="view" role="tabpanel" aria-label={tab.name}>
        <Boundary key={tab.id}>{content()}</Boundary>
      </div>
    </>
  );
}
