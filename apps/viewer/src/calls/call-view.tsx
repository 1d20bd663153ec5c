import { type ReactNode, use, useMemo, useState } from "react";
import { callerOf, type ModelCall } from "../model/model-calls.ts";
import type { Thread } from "../model/thread.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Calls } from "./host.tsx";
import { PromptEditor } from "./prompt-editor.tsx";
import { SavedReply } from "./reply.tsx";
import { requestOf } from "./request.ts";
import { RequestView } from "./request-view.tsx";
import { whyNotTried } from "./trial.ts";

interface CallProps {
  thread: Thread;
  call: ModelCall;
}

/** A model call's request beside its reply, with the way to edit it and try again. */
export function CallDialog({ thread, call, onClose }: CallProps & { onClose: () => void }): ReactNode {
  const request = useMemo(() => requestOf(thread, call), [thread, call]);
  const [editing, setEditing] = useState(false);
  const tryCall = use(Calls)?.tryCall;
  const refusal = whyNotTried(call, request, tryCall !== undefined);
  return (
    <Dialog title={`Call of ${call.span.name} by ${callerOf(call)}`} onClose={onClose}>
      {editing && tryCall ? (
        <PromptEditor {...{ call, request, tryCall }} onBack={() => setEditing(false)} />
      ) : (
        <div className="form">
          <div className="call">
            <RequestView {...{ thread, call, request }} />
            <div className="replies">
              <SavedReply call={call} title="Reply" />
            </div>
          </div>
          <div className="buttons">
            {refusal !== undefined ? (
              <p className="hint">{refusal}</p>
            ) : (
              <Button icon="edit" onClick={() => setEditing(true)}>
                Edit and try again
              </Button>
            )}
          </div>
        </div>
      )}
    </Dialog>
  );
}

/** The reply and the request in one column, for a narrow pane. */
export function CallDetails({ thread, call }: CallProps): ReactNode {
  const request = useMemo(() => requestOf(thread, call), [thread, call]);
  return (
    <>
      <SavedReply call={call} title="Reply" />
      <RequestView {...{ thread, call, request }} />
    </>
  );
}
