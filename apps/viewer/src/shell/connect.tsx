import { type ReactNode, useCallback, useState } from "react";
import { Prices } from "../calls/host.tsx";
import { Form } from "../forms/form.tsx";
import { type AskForKey, Client, isRefusal } from "../server/client.ts";
import type { ServerInfo } from "../server/resources.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Logo } from "../ui/icon.tsx";
import { Failure } from "../ui/notice.tsx";
import { useAction, useLoaded } from "../ui/use-async.ts";
import { Workspace } from "./workspace.tsx";

const API_KEY = "pawl.key";

const PRIVACY = "The key is kept until you close this tab, and is sent only to this server.";

async function accepts(key: string): Promise<boolean> {
  // No other character can be sent in a header.
  if (/[^ -~\u00a0-\u00ff]/.test(key)) return false;
  try {
    await new Client(key).send("GET", "info");
    return true;
  } catch (error) {
    if (isRefusal(error, 401)) return false;
    throw error;
  }
}

async function connect(askForKey: AskForKey): Promise<{ client: Client; info: ServerInfo }> {
  const key = sessionStorage.getItem(API_KEY) ?? undefined;
  return { info: await new Client(key).send<ServerInfo>("GET", "info"), client: new Client(key, askForKey) };
}

function KeyForm({ onAccepted }: { onAccepted: (key: string) => void }): ReactNode {
  const [typed, setTyped] = useState("");
  const action = useAction();
  async function submit(): Promise<void> {
    const key = typed.trim();
    if (!(await accepts(key))) throw new Error("The server did not accept that key.");
    sessionStorage.setItem(API_KEY, key);
    onAccepted(key);
  }
  const button = (
    <Button type="submit" tone="primary" icon="key">
      Connect
    </Button>
  );
  return (
    <Form action={action} onSubmit={submit} buttons={button}>
      <p className="hint">{PRIVACY}</p>
      <input
        type="password"
        aria-label="API key"
        placeholder="API key"
        required
        value={typed}
        onChange={(e) => setTyped(e.target.value)}
      />
    </Form>
  );
}

/** Finds the server, asking for a key if it wants one. If it wants another later, the page waits as it is. */
export function Connect(): ReactNode {
  const [asking, setAsking] = useState<{ give: (key?: string) => void }>();
  const { value, error, reload } = useLoaded(
    useCallback(() => connect(() => new Promise((give) => setAsking({ give }))), []),
  );
  function give(key?: string): void {
    asking?.give(key);
    setAsking(undefined);
  }
  if (value !== undefined) {
    return (
      <Prices value={value.info.prices}>
        <Workspace {...value} />
        {asking && (
          <Dialog title="The server asks for a new key" onClose={() => give()}>
            <KeyForm onAccepted={give} />
          </Dialog>
        )}
      </Prices>
    );
  }
  if (isRefusal(error, 401)) {
    return (
      <main className="gate">
        <Logo />
        <h1>This server needs an API key</h1>
        <KeyForm onAccepted={reload} />
      </main>
    );
  }
  return error !== undefined && <Failure title="No connection" error={error} onRetry={reload} />;
}
