import { TRACE_VERSION, type Trace } from "@pawl/trace/format";
import { type ReactNode, useMemo } from "react";
import { foldAll, settle } from "../model/fold.ts";
import { ThreadView } from "../thread/thread-view.tsx";
import { Logo } from "../ui/icon.tsx";
import { Empty } from "../ui/notice.tsx";
import { useNavigation } from "./route.ts";

/** A trace that is embedded in the page, read-only. */
export function Recording({ json }: { json: string }): ReactNode {
  const navigation = useNavigation();
  const trace: Trace = useMemo(() => JSON.parse(json), [json]);
  const thread = useMemo(() => (trace.version > TRACE_VERSION ? undefined : settle(foldAll(trace.events))), [trace]);
  if (thread === undefined) {
    return (
      <Empty icon="alert" title="This recording is too new">
        It has version {trace.version} of the trace format, and this page reads version {TRACE_VERSION}.
      </Empty>
    );
  }
  const title = trace.title ?? "Graph run";
  return (
    <div className="app">
      <ThreadView {...{ thread, title, navigation }} graph={trace.graph} subtitle="Recording" lead={<Logo />} />
    </div>
  );
}
