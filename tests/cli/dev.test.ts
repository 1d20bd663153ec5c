import { renameSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CONFIG, graphSource, project, write } from "../../apps/cli/fixtures/project.ts";
import { pawl, turn } from "./command.ts";

const files = { "pawl.json": CONFIG, "graph.ts": graphSource("word", 'import { word } from "./lib/word";') };

test("dev reloads on change, serves on through a syntax error, and keeps its port and threads", {
  timeout: 180_000,
}, async () => {
  const folder = project({ ...files, "lib/word.ts": 'export const word = "one";' });
  const dev = pawl(folder, "dev", "--port", "0");
  const url = await dev.url();
  await turn(url);

  write(folder, { "lib/word.ts": "export const word = ;" });
  await dev.sees(/word.ts:1:20/);
  await dev.sees(/Still serving/);
  expect(await turn(url)).toEqual({ log: ["one", "one"] });

  write(folder, { "lib/word.tmp": 'export const word = process.env.WORD ?? "two";' });
  renameSync(join(folder, "lib/word.tmp"), join(folder, "lib/word.ts"));
  expect(await dev.url()).toBe(url);
  await turn(url);

  write(folder, { ".env": "WORD=three" });
  await dev.url();
  expect(await turn(url)).toEqual({ log: ["one", "one", "two", "three"] });

  expect((await dev.stop("SIGINT")).code).toBe(0);
  await expect(fetch(url)).rejects.toThrow();
});

test("dev waits for a missing import, and its server ends when it is killed", async () => {
  const folder = project({ "pawl.json": CONFIG, "graph.ts": graphSource("word", 'import { word } from "./word";') });
  const dev = pawl(folder, "dev", "--port", "0");
  await dev.sees(/Not serving/);
  write(folder, { "word.ts": 'export const word = "here";' });
  const url = await dev.url();
  expect(await turn(url)).toEqual({ log: ["here"] });
  await dev.stop("SIGKILL");
  await expect(fetch(url)).rejects.toThrow();
});
