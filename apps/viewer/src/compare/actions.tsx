import { type ReactNode, use, useState } from "react";
import { Form } from "../forms/form.tsx";
import type { Thread } from "../model/thread.ts";
import { threadPath } from "../server/client.ts";
import type { Navigation } from "../shell/route.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { shortId } from "../ui/format.ts";
import { useAction } from "../ui/use-async.ts";
import { modesOf } from "./compare-page.tsx";
import { Host, type ThreadHost } from "./host.ts";

/** How long the browser gets to read a download's data. */
const DOWNLOAD_MS = 60_000;

function FixtureDialog({ host, onClose }: { host: ThreadHost; onClose: () => void }): ReactNode {
  const { client, threadId, graphName = "thread" } = host;
  const action = useAction();
  const name = `${`${graphName}-${shortId(threadId)}`.replace(/[^\w-]+/g, "_")}.json`;
  async function save(): Promise<void> {
    const href = URL.createObjectURL(await client.file(`${threadPath(threadId)}/fixture`));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
    onClose();
  }
  const download = (
    <Button type="submit" tone="primary" icon="download">
      Download
    </Button>
  );
  return (
    <Dialog title="Save as a replay fixture" onClose={onClose}>
      <Form action={action} onSubmit={save} buttons={download}>
        <p>
          The file holds every step of every fork: the state and messages, the prompts and replies of models, the
          results of tools and tasks, answers, the runs' metadata, and what prompts read from the store.
        </p>
        <p>
          <strong>Nothing in it is redacted,</strong> so read it before you share it, or use the <code>redact</code>{" "}
          option of <code>saveFixture</code>. It lacks the runs' context and untracked keys. A test replays it like
          this, with a <code>context</code> if your code reads one:
        </p>
        <pre className="sample">
          <code>{`const report = await replay(graph, {\n  fixture: "${name}",\n});\nexpect(report.differences).toEqual([]);`}</code>
        </pre>
      </Form>
    </Dialog>
  );
}

/** Opens a comparison, and saves the thread as a fixture, as far as the page's host can. */
export function CompareActions({
  thread,
  navigation: { route, go },
}: {
  thread: Thread;
  navigation: Navigation;
}): ReactNode {
  const host = use(Host);
  const [saving, setSaving] = useState(false);
  const [compare] = modesOf(thread, host);
  return (
    <>
      {compare && <IconButton icon="compare" label="Compare" onClick={() => go({ ...route, compare })} />}
      {host && <IconButton icon="download" label="Save as a replay fixture" onClick={() => setSaving(true)} />}
      {host && saving && <FixtureDialog host={host} onClose={() => setSaving(false)} />}
    </>
  );
}
