#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { report } from "./errors.ts";
import { createProgram } from "./program.ts";

const manifest = new URL(
  import.meta.url.endsWith(".ts") ? "../../../package.json" : "../package.json",
  import.meta.url,
);

try {
  await createProgram(JSON.parse(readFileSync(manifest, "utf8")).version).parseAsync();
} catch (error) {
  report(error);
  // The user's modules may hold timers or sockets open.
  process.exit(1);
}
