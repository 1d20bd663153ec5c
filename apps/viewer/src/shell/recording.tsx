import { TRACE_VERSION, type Trace } from "@pawl/trace/format";
import { type ReactNode, useMemo } from "react";
import { Prices } from "../calls/host.tsx";
import { CallOpener } from "../calls/open-call.tsx";
import { messagesIn } from "../model/conversation.ts";
import { foldAll, settle } from "../model/fold.ts";
import { statusOf } from "../model/steps.ts";
import type { Thread } from "../model/thread.ts";
import { OpensOnResult } from "../state/state-view.tsx";
import { ThreadView } from "../thread/thread-view.tsx";
import { Logo } from "../ui/icon.tsx";
import { Empty } from "../ui/notice.tsx";
import { useNavigation } from "./route.ts";

/** The result of a run with messages is the end of its conversation, and that of any other its last state. */
function resultView(thread: Thread): string | undefined {
  const { head } = thread;
  return head && statusOf(thread, head) === "done" && messagesIn(head.values).length === 0 ? "state" : undefined;
}

/** A trace that is embedded in the page, read-only. It opens on its result. */
export function Recording({ json }: { json: string }): ReactNode {
  const { route, ...moves } = useNavigation();
  const trace: Trace = useMemo(() => JSON.parse(json), [json]);
  const thread = useMemo(() => (trace.version > TRACE_VERSION ? undefined : settle(foldAll(trace.events))), [trace]);
  if (thread === undefined) {
    return (
      <Empty icon="alert" title="This recording is too new">
        It has version {trace.version} of the trace format, and this page reads version {TRACE_VERSION}.
      </Empty>
    );
  }
  const view = route.view ?? (route.span === undefined ? resultView(thread) : undefined);
  const navigation = { ...moves, route: { ...route, view } };
  const title = trace.title ?? "Graph run";
  return (
    <div className="app">
      <OpensOnResult value={true}>
        <Prices value={trace.prices}>
          <CallOpener thread={thread}>
            <ThreadView {...{ thread, title, navigation }} graph={trace.graph} subtitle="Recording" lead={<Logo />} />
          </CallOpener>
        </Prices>
      </OpensOnResult>
    </div>
  );
}
