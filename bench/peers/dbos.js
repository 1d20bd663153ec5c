import { DBOS } from "@dbos-inc/dbos-sdk";

/** A workflow of DBOS that counts to `steps`, with one durable step for each number. */
export async function counter(url, steps, increment) {
  async function count() {
    let state = { count: 0 };
    while (state.count < steps) state = await DBOS.runStep(() => increment(state), { name: "increment" });
    return state;
  }
  const run = DBOS.registerWorkflow(count);
  // DBOS 5 has no admin server, and connects to its Conductor only if `launch` is given a key.
  DBOS.setConfig({
    name: "bench",
    systemDatabaseUrl: url,
    enableOTLP: false,
    tracingEnabled: false,
    logLevel: "error",
  });
  await DBOS.launch();
  return { run, close: () => DBOS.shutdown(), stepsTable: "dbos.operation_outputs" };
}
