import { Command, InvalidArgumentError, Option } from "commander";
import type { AdoptFlags } from "./adopt/adopt.ts";
import type { CheckFlags } from "./check/check.ts";
import { dev } from "./dev.ts";
import { type DrawFlags, draw } from "./draw.ts";
import type { ImportFlags } from "./import.ts";
import type { ReplayFlags } from "./replay/replay.ts";
import type { ServeFlags, ServiceFlags } from "./serve.ts";

const CONFIG_HELP = `
The config is pawl.json or langgraph.json:
  { "graphs": { "agent": "./src/agent.ts:graph" } }
A .env file beside it is loaded. Set PAWL_DEBUG=1 to see an error's stack.`;

const DB_HELP = "a SQLite file or a postgres:// URL (default: PAWL_DB, or else .pawl/server.db beside the config)";

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 65535.");
}

function parseCount(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number above 0.");
}

const LOG_LEVELS = ["info", "error", "silent"];

const withOperations = (command: Command): Command =>
  command
    .option("--concurrency <number>", "the most runs that this process executes at once (default: 500)", parseCount)
    .option("--grace <seconds>", "how long runs get to finish their step after SIGTERM (default: 10)", parseCount)
    .option("--metrics-port <number>", "serve /metrics and /ready on this port", parsePort)
    .option("--metrics-host <address>", "the address of that port, which asks for no key (default: 127.0.0.1)")
    .addOption(new Option("--log-level <level>", "JSON logs on stderr").choices(LOG_LEVELS).default("info"));

const withAddress = (command: Command): Command =>
  command
    .option("-p, --port <number>", "the port; 0 picks a free one", parsePort, 2024)
    .option("--host <address>", "the address; any but loopback needs a key or auth", "127.0.0.1")
    .option("--api-key <key>", "require this key of every request (default: PAWL_API_KEY)");

const withConfig = (command: Command): Command =>
  command
    .option("-c, --config <file>", "the config (default: pawl.json, or else langgraph.json)")
    .addHelpText("after", CONFIG_HELP);

const withProject = (command: Command): Command =>
  withAddress(withConfig(command)).option("--db <path-or-url>", DB_HELP);

/** The user's modules may hold timers or sockets open, so the process is ended once the text is out. */
function printAndExit(text: string, code = 0): void {
  process.stdout.on("error", () => process.exit(code));
  process.stdout.write(text, () => process.exit(code));
}

/** The `pawl` command. The server is loaded only by the commands that start one. */
export function createProgram(version: string): Command {
  const program = new Command("pawl").description("Serve, inspect and draw Pawl graphs.").version(version);
  withProject(program.command("dev").description("serve graphs with the viewer, and reload them on change")).action(
    dev,
  );
  withProject(program.command("dev-server", { hidden: true })).action(async (flags: ServeFlags) =>
    (await import("./dev-server.ts")).devServer(flags),
  );
  withOperations(withProject(program.command("serve").description("serve graphs over HTTP, with the viewer at /")))
    .option("--no-execute", "accept runs, and leave them to workers")
    .action(async (flags: ServeFlags & ServiceFlags) => (await import("./serve.ts")).serveProject(flags));
  withOperations(withConfig(program.command("worker").description("execute the runs that servers accept")))
    .option("--db <url>", "the servers' postgres:// URL (default: PAWL_DB)")
    .action(async (flags: ServeFlags & ServiceFlags) => (await import("./serve.ts")).workOnProject(flags));
  withAddress(program.command("view").description("show a database's threads, read-only, without their code"))
    .argument("<database>", "a SQLite file or a postgres:// URL")
    .option("-c, --config <file>", "a config, of which only the prices are used (default: pawl.json, if there is one)")
    .action(async (db: string, flags: ServeFlags) => (await import("./serve.ts")).viewDatabase(db, flags));
  withConfig(program.command("draw").description("print a graph as Mermaid or JSON"))
    .argument("[graph]", "a name in the config, or file.ts:export")
    .addOption(new Option("-f, --format <format>", "what to print").choices(["mermaid", "json"]).default("mermaid"))
    .addOption(new Option("--direction <direction>", "top down or left to right").choices(["TD", "LR"]).default("TD"))
    .option("--xray", "open subgraphs")
    .action(async (target: string | undefined, flags: DrawFlags) => printAndExit(await draw(target, flags)));
  withConfig(program.command("check").description("report the saved threads that this code would strand"))
    .argument("[graph]", "only this one: a name in the config, or file.ts:export")
    .option("--db <path-or-url>", DB_HELP)
    .option("--schema <name>", "the PostgreSQL schema of the tables")
    .option("--json", "print the whole report as JSON")
    .action(async (target: string | undefined, flags: CheckFlags) => {
      const { text, code } = await (await import("./check/check.ts")).runCheck(target, flags);
      printAndExit(text, code);
    });
  withConfig(program.command("replay").description("run this code against saved threads, and report what differs"))
    .argument("[graph]", "only this one: a name in the config, or file.ts:export")
    .option("--db <path-or-url>", DB_HELP)
    .option("--schema <name>", "the PostgreSQL schema of the tables")
    .addOption(new Option("--last <number>", "how many of the latest threads (default: 20)").argParser(parseCount))
    .addOption(new Option("--thread <id>", "one thread").conflicts("last"))
    .addOption(new Option("--fixture <file>", "a saved fixture").conflicts(["thread", "last", "db", "schema"]))
    .addOption(new Option("--save <file>", "save the thread as a fixture").conflicts("live"))
    .option("--redact <file:export>", "a function that gives what the fixture holds in place of each text")
    .option("--run <names>", 'your own nodes, tools and tasks to run, with commas, or "*"', (names) => names.split(","))
    .option("--context <json>", "the runs' context (default: what a server has stored)")
    .option("--live [provider:model]", "ask this model, or the code's own, in place of the saved replies")
    .option("--options <file:export>", "an object with further options of replay()")
    .option("--json", "print the whole report as JSON")
    .action(async (target: string | undefined, flags: ReplayFlags) => {
      const { text, code } = await (await import("./replay/replay.ts")).runReplay(target, flags);
      printAndExit(text, code);
    });
  withConfig(
    program.command("import").description("copy threads and store items from LangGraph.js, or between databases"),
  )
    .argument("<source>", "a SQLite file or a postgres:// URL, of LangGraph.js or Pawl")
    .argument("[target]", "another (default: Pawl's tables in the source's database)")
    .option("--schema <name>", "the source's PostgreSQL schema")
    .option("--target-schema <name>", "the target's (default: the source's if no target is named)")
    .option("--graph <name>", "the config's graph, for threads that cannot be read without theirs")
    .option("--embedding-model <name>", "the model that made the vectors in LangGraph.js's store")
    .option("--server", "have pawl serve list the threads, if it has not yet used the target")
    .option("--skip-failed", "let the target open without what could not be imported")
    .action(async (source: string, target: string | undefined, flags: ImportFlags) => {
      const { text, code } = await (await import("./import.ts")).runImport(source, target, flags);
      printAndExit(text, code);
    });
  program
    .command("adopt")
    .description("run this LangGraph.js project, and its dependencies, on Pawl")
    .option("--undo", "go back to LangGraph.js")
    .action(async (flags: AdoptFlags) => printAndExit((await import("./adopt/adopt.ts")).adopt(process.cwd(), flags)));
  return program;
}
