import { startModelServer } from "@pawl/model-server";
import { realClients } from "@pawl/model-server/clients.fixture";
import { afterAll, describe, it } from "vitest";
import { Cell } from "./cell.ts";
import { GROUPS } from "./features/index.ts";

/** Each client has its own server, so that the others work while one waits to retry. */
async function startColumn(index: number) {
  const server = await startModelServer();
  afterAll(() => server.close());
  const clients = realClients(server);
  return { server, clients, client: clients[index] };
}

const first = await startColumn(0);
const columns = [first, ...(await Promise.all(first.clients.slice(1).map((_, index) => startColumn(index + 1))))];

for (const { server, clients, client } of columns) {
  describe.concurrent(client.name, () => {
    describe.each(Object.entries(GROUPS))("%s", { concurrent: false }, (_, features) => {
      for (const { name, appliesTo, onlyStreamed, check } of features) {
        if (appliesTo?.(client) === false) continue;
        if (!onlyStreamed) it(name, () => check(new Cell(server, client, clients, false)));
        it(`${name}, streamed`, () => check(new Cell(server, client, clients, true)));
      }
    });
  });
}
