import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const viewer = fileURLToPath(new URL(".", import.meta.url));
const root = join(viewer, "../..");
const cache = join(root, "node_modules/.cache/pawl-viewer");

async function sourceHash(): Promise<string> {
  const entries = await readdir(join(viewer, "src"), { recursive: true, withFileTypes: true });
  const files = [
    ...entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name)),
    ...["index.html", "vite.config.ts"].map((name) => join(viewer, name)),
    ...["package.json", "packages/trace/src/format.ts"].map((name) => join(root, name)),
  ];
  const hash = createHash("sha256");
  for (const content of await Promise.all(files.sort().map((file) => readFile(file)))) hash.update(content);
  return hash.digest("hex").slice(0, 16);
}

/** The viewer's page, for code that runs from a checkout. It is built again only when its source has changed. */
export async function buildViewer(): Promise<string> {
  const page = join(cache, `${await sourceHash()}.html`);
  if (!existsSync(page)) {
    await mkdir(cache, { recursive: true });
    const folder = await mkdtemp(join(cache, "build-"));
    try {
      // In a process of its own, because Vite both reads and sets NODE_ENV.
      const command = [join(root, "node_modules/vite/bin/vite.js"), "build", viewer, "--outDir", folder];
      await promisify(execFile)(process.execPath, command, { env: { ...process.env, NODE_ENV: "production" } });
      await rename(join(folder, "viewer.html"), page);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  }
  return readFile(page, "utf8");
}
