import { type ReactNode, use, useMemo, useSyncExternalStore } from "react";
import { branchThrough } from "../model/steps.ts";
import type { Step, Thread } from "../model/thread.ts";
import { LiveThread } from "../server/live-thread.ts";
import { Page } from "../shell/page.tsx";
import { hashOf, type Navigation, type Route } from "../shell/route.ts";
import { Button, CopyButton, Segments } from "../ui/button.tsx";
import { shortId } from "../ui/format.ts";
import { Boundary, Empty, Failure } from "../ui/notice.tsx";
import { Heads, Totals } from "./board.tsx";
import { BranchBoard, type LinkedSide } from "./branch-board.tsx";
import { Host, type ThreadHost } from "./host.ts";
import { ForkPicker, forksOf, ThreadPicker } from "./pickers.tsx";
import { ReplayBoard } from "./replay-board.tsx";

const MODES = { forks: "Forks", threads: "Threads", replay: "Replay" } as const;

type Mode = keyof typeof MODES;

/** What a thread can be compared with. The first is the likeliest. */
export function modesOf(thread: Thread, host: ThreadHost | undefined): Mode[] {
  const offered = { forks: forksOf(thread).length > 1, threads: host !== undefined, replay: host?.replays };
  return (Object.keys(MODES) as Mode[]).filter((mode) => offered[mode]);
}

/** The branch through the step that a link names, or else through `usual`. It is empty if there is no such step. */
function sideOf(thread: Thread, named: string | undefined, usual: Step | undefined, home: Route): LinkedSide {
  const branch = branchThrough(named === undefined ? usual : thread.steps.get(named));
  return { thread, branch, link: (step) => hashOf({ ...home, fork: branch.at(-1)?.id, step: step.id }) };
}

function SideHead(props: {
  side: LinkedSide;
  against?: LinkedSide;
  onPick: (stepId: string) => void;
  children?: ReactNode;
}): ReactNode {
  return (
    <>
      <div className="compare-pickers">
        {props.children}
        <ForkPicker side={props.side} onPick={props.onPick} />
      </div>
      <Totals side={props.side} against={props.against} />
    </>
  );
}

function NoSuchFork({ onReset }: { onReset: () => void }): ReactNode {
  return (
    <Empty icon="search" title="There is no such fork" action={<Button onClick={onReset}>Compare the latest</Button>}>
      The link names a step that the thread does not have.
    </Empty>
  );
}

interface OtherProps {
  host: ThreadHost;
  id: string;
  left: LinkedSide;
  leftHead: ReactNode;
  navigation: Navigation;
}

function OtherThread({
  host: { client },
  id,
  left,
  leftHead,
  navigation: { route, adjust, go },
}: OtherProps): ReactNode {
  const live = useMemo(() => new LiveThread(client, id), [client, id]);
  const { thread, record, error } = useSyncExternalStore(live.subscribe, live.snapshot);
  const right = sideOf(thread, route.right, thread.head, { thread: id });
  const head = (
    <SideHead side={right} against={left} onPick={(step) => adjust({ right: step })}>
      <strong className="clip">Thread {shortId(id)}</strong>
      <Button onClick={() => go({ ...route, other: undefined, right: undefined })}>Change</Button>
    </SideHead>
  );
  function body(): ReactNode {
    if (error !== undefined)
      return <Failure title="The other thread could not be loaded" error={error} onRetry={live.refresh} />;
    if (record === undefined) return <Empty icon="spinner" title="Loading the other thread" />;
    if (thread.head === undefined) return <Empty icon="compare" title="The other thread has not run yet" />;
    if (right.branch.length === 0) return <NoSuchFork onReset={() => adjust({ right: undefined })} />;
    return <BranchBoard left={left} right={right} />;
  }
  return (
    <>
      <Heads left={leftHead} right={head} />
      {body()}
    </>
  );
}

interface ComparePageProps {
  thread: Thread;
  title: string;
  lead: ReactNode;
  navigation: Navigation;
}

/** A branch of a thread beside another of its forks, another thread or its replay. */
export function ComparePage({ thread, title, lead, navigation }: ComparePageProps): ReactNode {
  const { route, go, adjust } = navigation;
  const host = use(Host);
  const modes = modesOf(thread, host);
  const mode = modes.find((one) => one === route.compare);
  const home: Route = { graph: route.graph, thread: route.thread };
  const ends = forksOf(thread).map(({ last }) => last);
  const inView = branchThrough(thread.steps.get(route.fork ?? "") ?? thread.head).at(-1);
  // The fork in view is set against the one before it, or the first against the second.
  const place = Math.max(ends.indexOf(inView as Step), 1);
  const left = sideOf(thread, route.left, mode === "forks" ? ends[place - 1] : inView, home);
  const fork = mode === "forks" ? sideOf(thread, route.right, ends[place], home) : undefined;
  const leftHead = (
    <SideHead side={left} onPick={(step) => adjust({ left: step })}>
      {mode !== "forks" && <strong className="clip">This thread</strong>}
    </SideHead>
  );

  function body(): ReactNode {
    if (thread.head === undefined) return <Empty icon="compare" title="Nothing has run yet" />;
    if (left.branch.length === 0 || fork?.branch.length === 0) {
      return <NoSuchFork onReset={() => adjust({ left: undefined, right: undefined })} />;
    }
    if (fork !== undefined) {
      return (
        <>
          <Heads
            left={leftHead}
            right={<SideHead side={fork} against={left} onPick={(step) => adjust({ right: step })} />}
          />
          <BranchBoard left={left} right={fork} />
        </>
      );
    }
    if (mode === undefined || host === undefined) {
      const why =
        route.compare === "forks"
          ? "This thread has not been forked."
          : "That needs a server that has the thread and its code.";
      return (
        <Empty icon="compare" title="There is nothing to compare with">
          {why}
        </Empty>
      );
    }
    if (mode === "replay") return <ReplayBoard host={host} side={left} head={leftHead} />;
    if (route.other === undefined) return <ThreadPicker host={host} onPick={(other) => go({ ...route, other })} />;
    return <OtherThread {...{ host, left, leftHead, navigation }} id={route.other} />;
  }

  const pinned = { ...route, left: left.branch.at(-1)?.id, right: fork?.branch.at(-1)?.id ?? route.right };
  const choose = (name: string): void =>
    go({ ...home, fork: route.fork, compare: modes.find((one) => MODES[one] === name) });
  const link = (
    <CopyButton
      icon="link"
      label="Copy a link to this comparison"
      text={() => new URL(hashOf(pinned), location.href).href}
    />
  );
  return (
    <Page {...{ title, lead }} subtitle="Compare" actions={link}>
      <div className="compare-bar">
        <Button
          icon="left"
          aria-label="Back to the thread"
          tone="quiet"
          onClick={() => go({ ...home, fork: route.fork, step: route.step, view: route.view })}
        >
          Back
        </Button>
        <span className="spacer" />
        {modes.length > (mode ? 1 : 0) && (
          <Segments choices={modes.map((one) => MODES[one])} value={mode && MODES[mode]} onChange={choose} />
        )}
      </div>
      <div className="compare">
        <Boundary key={mode}>{body()}</Boundary>
      </div>
    </Page>
  );
}
