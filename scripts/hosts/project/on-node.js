// The scenario on a SQLite file, beside a server that shows the viewer.
import { mkdtempSync } from "node:fs";
import { serve } from "pawl/server";
import { SqliteSaver } from "pawl/sqlite";
import { runScenario } from "./scenario.js";

export async function runOnNode(baseURL) {
  const saver = SqliteSaver.fromConnString(`${mkdtempSync("threads-")}/threads.db`);
  const server = await serve({ graphs: {}, db: ":memory:", port: 0, handleSignals: false });
  try {
    const page = await (await fetch(server.url)).text();
    if (!page.includes("</body>")) throw new Error(`The viewer's page is missing: ${page}`);
    return await runScenario(baseURL, saver);
  } finally {
    await Promise.all([server.close(), saver.close()]);
  }
}
