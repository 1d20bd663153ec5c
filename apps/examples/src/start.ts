import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { record } from "pawl/viewer";
import { folderReport } from "./folder-report/graph.ts";
import { showReport } from "./folder-report/show.ts";
import { Terminal } from "./terminal.ts";

const QUESTION = 'Which file mentions "error" most, and how?';
const USAGE = `Usage: npm start -- [folder] [--ask QUESTION] [--out FOLDER]

Runs a workflow and an agent on a folder, by default Pawl's own. Hidden files, node_modules and dist are left out.

  --ask QUESTION   What to ask the agent. The scripted model only looks for the words in double quotes.
  --out FOLDER     Where to write a page that replays each run. .pawl/recordings by default.
  PAWL_MODEL       A real model, such as openai:gpt-5. It is sent the names and text of the files it asks for.`;

async function main(terminal: Terminal): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ask: { type: "string", default: QUESTION },
      out: { type: "string" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return console.log(USAGE);
  const [given, ...extra] = positionals;
  if (extra.length > 0) throw new Error("Give one folder. Put quotes around a path that has spaces.");
  // npm runs scripts in the package's root, and keeps the folder where the user typed the command in INIT_CWD.
  const typed = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path);
  const folder = given === undefined ? process.cwd() : typed(given);

  // Imported here because building the agent checks PAWL_MODEL, and a mistake in it is reported like any other.
  const { folderAgent } = await import("./folder-agent/graph.ts");
  const { showAgent } = await import("./folder-agent/show.ts");

  const recordings = values.out === undefined ? resolve(".pawl/recordings") : typed(values.out);
  const reportPage = join(recordings, "folder-report.html");
  await record(folderReport, reportPage, (graph) => showReport(graph, folder, terminal));
  terminal.step("recording", reportPage);
  const agentPage = join(recordings, "folder-agent.html");
  await record(folderAgent, agentPage, (agent) => showAgent(agent, folder, values.ask, terminal));
  terminal.step("recording", agentPage);
  console.log('\nOpen a recording in a browser to step through its run, or use "npm run dev" to drive them live.');
}

// A reader such as `head` may leave before the end.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

const terminal = new Terminal(process.stdout);
try {
  await main(terminal);
} catch (error) {
  terminal.endLine();
  new Terminal(process.stderr).step("error", error instanceof Error ? error.message : String(error));
  process.exitCode = 1;
}
