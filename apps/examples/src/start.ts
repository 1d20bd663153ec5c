import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Terminal } from "./terminal.ts";

const QUESTION = 'Which file mentions "error" most, and how?';
const USAGE = `Usage: npm start -- [folder] [--ask QUESTION]

Runs a workflow and an agent on a folder, by default Pawl's own. Hidden files, node_modules and dist are left out.

  --ask QUESTION   What to ask the agent. The scripted model only looks for the words in double quotes.
  PAWL_MODEL       A real model, such as openai:gpt-5. It is sent the names and text of the files it asks for.`;

async function main(terminal: Terminal): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { ask: { type: "string", default: QUESTION }, help: { type: "boolean", short: "h" } },
  });
  if (values.help) return console.log(USAGE);
  const [given, ...extra] = positionals;
  if (extra.length > 0) throw new Error("Give one folder. Put quotes around a path that has spaces.");
  // npm runs scripts in the package's root, and keeps the folder where the user typed the command in INIT_CWD.
  const folder = given === undefined ? process.cwd() : resolve(process.env.INIT_CWD ?? ".", given);

  // Imported here because building the agent checks PAWL_MODEL, and a mistake in it is reported like any other.
  const { showAgent } = await import("./folder-agent/show.ts");
  const { showReport } = await import("./folder-report/show.ts");
  await showReport(folder, terminal);
  await showAgent(folder, values.ask, terminal);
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
