import { type ReactNode, useCallback, useState } from "react";
import { Form } from "../forms/form.tsx";
import { Client, isRefusal } from "../server/client.ts";
import type { ServerInfo } from "../server/resources.ts";
import { Button } from "../ui/button.tsx";
import { Logo } from "../ui/icon.tsx";
import { Failure } from "../ui/notice.tsx";
import { useAction, useLoaded } from "../ui/use-async.ts";
import { Workspace } from "./workspace.tsx";

const API_KEY = "pawl.key";

async function connect(key: string | undefined): Promise<{ client: Client; info: ServerInfo }> {
  const client = new Client(key);
  return { client, info: await client.send<ServerInfo>("GET", "info") };
}

function KeyForm({ onAccepted }: { onAccepted: () => void }): ReactNode {
  const [key, setKey] = useState("");
  const action = useAction();
  async function submit(): Promise<void> {
    await connect(key.trim()).catch((cause: unknown) => {
      throw isRefusal(cause, 401) ? new Error("The server did not accept that key.", { cause }) : cause;
    });
    sessionStorage.setItem(API_KEY, key.trim());
    onAccepted();
  }
  const button = (
    <Button type="submit" tone="primary" icon="key">
      Connect
    </Button>
  );
  return (
    <main className="gate">
      <Logo />
      <h1>This server needs an API key</h1>
      <p>The key is kept until you close this tab, and is sent only to this server.</p>
      <Form action={action} onSubmit={submit} buttons={button}>
        <input
          type="password"
          aria-label="API key"
          placeholder="API key"
          required
          value={key}
          onChange={(e) => setKey(e.target.value)}
        />
      </Form>
    </main>
  );
}

/** Finds the server, asking for a key if it wants one. */
export function Connect(): ReactNode {
  const { value, error, reload } = useLoaded(
    useCallback(() => connect(sessionStorage.getItem(API_KEY) ?? undefined), []),
  );
  if (value !== undefined) return <Workspace {...value} />;
  if (isRefusal(error, 401)) return <KeyForm onAccepted={reload} />;
  return error !== undefined && <Failure title="No connection" error={error} onRetry={reload} />;
}
