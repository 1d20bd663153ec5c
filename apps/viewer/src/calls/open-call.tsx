import { createContext, type ReactNode, use, useMemo, useState } from "react";
import { HeldImages } from "../content/picture.tsx";
import type { ModelCall } from "../model/model-calls.ts";
import type { Thread } from "../model/thread.ts";
import { CallDialog } from "./call-view.tsx";

interface Opener {
  thread: Thread;
  open: (call: ModelCall) => void;
}

/** Opens one of the thread's model calls. */
export const OpenCall = createContext<Opener | undefined>(undefined);

/** Holds the dialog of a call above the views, so that edits outlast the row that opened it. */
export function CallOpener({ thread, children }: { thread: Thread; children: ReactNode }): ReactNode {
  const [opened, open] = useState<ModelCall>();
  const opener = useMemo(() => ({ thread, open }), [thread]);
  const call = opened && (thread.modelCalls.byId.get(opened.span.id) ?? opened);
  return (
    <OpenCall value={opener}>
      {children}
      <HeldImages value={thread.images}>
        {call && <CallDialog key={call.span.id} thread={thread} call={call} onClose={() => open(undefined)} />}
      </HeldImages>
    </OpenCall>
  );
}

/** Leads from a reply to its request. Nothing for a message that no call in the trace gave. */
export function RequestLink({ replyId }: { replyId: string | undefined }): ReactNode {
  const opener = use(OpenCall);
  const call = opener?.thread.modelCalls.byReply.get(replyId ?? "");
  return (
    call && (
      <button
        type="button"
        className="more request-link"
        title="What the model was sent"
        onClick={() => opener?.open(call)}
      >
        Request
      </button>
    )
  );
}
