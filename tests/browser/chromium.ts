import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The Chromium that PAWL_CHROMIUM names, or else the one on PATH. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = folders.flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)));
  return process.env.PAWL_CHROMIUM || onPath.find((path) => existsSync(path));
}

/** What to say when there is none. */
export const NO_CHROMIUM = "No Chromium was found. Install chromium, or set PAWL_CHROMIUM to the path of one.";

/** Keeps Chromium from asking for anything by itself. */
export const OFFLINE = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
