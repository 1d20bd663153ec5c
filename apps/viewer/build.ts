import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { buildOnce } from "./build-once.ts";

const viewer = fileURLToPath(new URL(".", import.meta.url));
const root = join(viewer, "../..");
const cache = join(root, "node_modules/.cache/pawl-viewer");

async function sourceHash(): Promise<string> {
  const folders = [join(viewer, "src"), join(root, "packages/trace/src")];
  const listings = await Promise.all(folders.map((each) => readdir(each, { recursive: true, withFileTypes: true })));
  const files = [
    ...listings
      .flat()
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name)),
    ...["index.html", "vite.config.ts"].map((name) => join(viewer, name)),
    ...["package.json", "packages/base/src/usage.ts"].map((name) => join(root, name)),
  ];
  const hash = createHash("sha256");
  for (const content of await Promise.all(files.sort().map((file) => readFile(file)))) hash.update(content);
  return hash.digest("hex").slice(0, 16);
}

/** The viewer's page, for code that runs from a checkout. It is built again only when its source has changed. */
export async function buildViewer(): Promise<string> {
  const folder = join(cache, await sourceHash());
  await buildOnce(folder, (draft) => {
    // In a process of its own, because Vite both reads and sets NODE_ENV.
    const command = [join(root, "node_modules/vite/bin/vite.js"), "build", viewer, "--outDir", draft];
    return promisify(execFile)(process.execPath, command, { env: { ...process.env, NODE_ENV: "production" } });
  });
  return readFile(join(folder, "viewer.html"), "utf8");
}
