import { sleep, waitFor } from "pawl";
import type { ServeOptions } from "pawl/server";
import { describe, expect, test } from "vitest";
import { oneNode } from "./graphs.ts";
import { clientOf, eventually, newThread, refusal, serverForTest } from "./harness.ts";
import { headerAuth, post } from "./waiting-graphs.ts";

const GRANTED = "ada refund state:write signals:send";

const input = { log: [] };

async function shop(refreshUser?: ServeOptions["refreshUser"]) {
  const seen: unknown[] = [];
  const after = (wait: () => unknown) =>
    oneNode(async (_, { serverInfo, configurable }) => {
      await wait();
      seen.push([serverInfo.user.permissions, configurable.langgraph_auth_permissions]);
      return {};
    });
  const graphs = { now: after(() => {}), nap: after(() => sleep(700)), pay: after(() => waitFor("paid")) };
  const faults: unknown[] = [];
  const { url } = await serverForTest({
    auth: headerAuth,
    graphs,
    refreshUser,
    onError: (error) => void faults.push(error),
  });
  const client = clientOf(url, { "x-user": GRANTED });
  return { url, client, seen, faults, id: await newThread(client) };
}

type Shop = Awaited<ReturnType<typeof shop>>;

const STARTS = {
  "a timer": ({ client, id }: Shop) => client.runs.wait(id, "nap", { input }),
  async "a signal"({ client, id, url }: Shop) {
    await client.runs.wait(id, "pay", { input });
    await post(`${url}/threads/${id}/signals`, { name: "paid" }, GRANTED);
  },
  "a delay": ({ client, id }: Shop) => client.runs.create(id, "now", { input, afterSeconds: 0.1 }),
  "a cron": ({ client, id }: Shop) => client.crons.createForThread(id, "now", { input, schedule: "* * * * * *" }),
};

describe.each(Object.entries(STARTS))("a run that %s starts", (cause, start) => {
  test("has none of the permissions that its user once had", async () => {
    const parts = await shop();
    await start(parts);
    await eventually(() => parts.seen[0]).toEqual([[], []]);
  });

  test("has those that refreshUser gives now", async () => {
    const parts = await shop((user) => ({ ...user, permissions: ["browse"] }));
    await start(parts);
    await eventually(() => parts.seen[0]).toEqual([["browse"], ["browse"]]);
  });

  test("runs no code for a user whom refreshUser refuses", async () => {
    const parts = await shop(() => null);
    await start(parts);
    const failure = async () =>
      cause === "a cron" ? parts.faults[0] : (await parts.client.threads.get(parts.id)).error;
    await eventually(failure).toMatchObject({ code: "USER_NOT_FOUND" });
    expect(parts.seen).toEqual([]);
  });
});

test("a later run that needs a permission is refused at once without refreshUser, and fails if that has withdrawn it", async () => {
  const asked = { command: { update: { log: ["forged"] } }, afterSeconds: 0.1 };
  const plain = await shop();
  await expect(plain.client.runs.create(plain.id, "now", asked)).rejects.toMatchObject(refusal(403, "refreshUser"));
  const { client, id } = await shop((user) => ({ ...user, permissions: [] }));
  await expect(client.runs.wait(id, "now", asked)).rejects.toThrow("state:write");
  expect((await client.threads.getState(id)).values).not.toMatchObject({ log: ["forged"] });
});
