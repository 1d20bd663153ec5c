import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { relative } from "node:path";
import { findConfig } from "./config.ts";
import type { DevMessage } from "./dev-server.ts";
import { CliError, oneLine } from "./errors.ts";
import type { ServeFlags } from "./serve.ts";
import { Watcher } from "./watcher.ts";

/** How long a server has to close. One whose node is stuck in a loop never would. */
const STOP_MS = 5000;

async function stop(child: ChildProcess | undefined): Promise<void> {
  if (child === undefined || child.exitCode !== null || child.signalCode !== null) return;
  const deadline = setTimeout(() => child.kill("SIGKILL"), STOP_MS);
  if (child.connected) child.disconnect();
  await once(child, "exit");
  clearTimeout(deadline);
}

/**
 * Keeps serving the last version of a project that loaded. Each version is a process, so no old module or timer
 * lingers.
 */
class Reloader {
  readonly #watcher = new Watcher((file) => {
    console.log(`${oneLine(relative(".", file))} changed. Reloading.`);
    this.load();
  });
  #port: number;
  #everListened = false;
  #loading: ChildProcess | undefined;
  #serving: ChildProcess | undefined;
  /** Settles once every process that was replaced has gone. */
  #retired: Promise<unknown> = Promise.resolve();

  constructor(config: string, port: number) {
    this.#port = port;
    this.#watcher.add(config);
  }

  load(): void {
    this.#loading?.kill("SIGKILL");
    const [script = "", ...args] = process.argv.slice(1);
    const child = fork(script, args.with(args.indexOf("dev"), "dev-server"));
    this.#loading = child;
    child.on("message", (message: DevMessage) => {
      if (message.type === "file") this.#watcher.add(message.file);
      else if (message.type === "loaded" && child === this.#loading) void this.#replaceWith(child);
      else if (message.type === "listening") {
        this.#port = message.port;
        this.#everListened = true;
      }
    });
    child.on("exit", () => this.#ended(child));
  }

  async #replaceWith(child: ChildProcess): Promise<void> {
    this.#retired = Promise.all([this.#retired, stop(this.#serving)]);
    this.#serving = child;
    this.#loading = undefined;
    this.#watcher.wide = false;
    await this.#retired;
    if (child.connected) child.send(this.#port);
  }

  #ended(child: ChildProcess): void {
    if (child === this.#loading) this.#loading = undefined;
    else if (child === this.#serving) {
      this.#serving = undefined;
      // Editing a file cannot fix a busy port or a refused host, so exit.
      if (!this.#everListened) process.exit(1);
    } else return;
    this.#watcher.wide = true;
    console.log(
      `${this.#serving ? "Still serving the last version that loaded" : "Not serving"}. Waiting for a change.`,
    );
  }

  async quit(): Promise<void> {
    const [loading, serving] = [this.#loading, this.#serving];
    this.#loading = this.#serving = undefined;
    loading?.kill("SIGKILL");
    await Promise.all([this.#retired, stop(serving)]);
    process.exit(0);
  }
}

/** `pawl dev`. */
export function dev(flags: ServeFlags): void {
  const config = findConfig(flags.config);
  if (!existsSync(config)) throw new CliError("NO_CONFIG", `There is no config at ${config}.`);
  const reloader = new Reloader(config, flags.port);
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void reloader.quit());
  reloader.load();
}
