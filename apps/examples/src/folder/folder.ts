import { opendir, readdir, readFile, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";

export const MAX_ENTRIES = 20_000;
const MAX_FILE_MB = 2;

/** A file or folder that was left out, and why. */
export interface Skipped {
  path: string;
  reason: string;
}

/** What a folder holds. Paths are relative to it, with forward slashes. */
export interface Listing {
  files: string[];
  skipped: Skipped[];
  /** Whether the walk stopped at its limit. */
  truncated: boolean;
}

/** A path that cannot be read. Its message names no path but the one that was asked for. */
export class UnreadableError extends Error {
  readonly skipped: Skipped;

  constructor(path: string, reason: string) {
    super(`Cannot read "${path}": ${reason}.`);
    this.skipped = { path, reason };
  }
}

/** Hidden files are where secrets live, and generated code would drown out the rest. */
const isLeftOut = (name: string): boolean => name.startsWith(".") || name === "node_modules" || name === "dist";

/** Turns a system error about `path` into an UnreadableError. */
async function explained<T>(path: string, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    const known = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
    throw known ? new UnreadableError(path, known[1]) : error;
  }
}

/** The result of `work`, or what it could not read. */
export async function orSkipped<T>(work: Promise<T>): Promise<T | Skipped> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof UnreadableError) return error.skipped;
    throw error;
  }
}

/** Walks a folder, shallow entries first, without following links. */
export async function listFolder(root: string, maxEntries: number = MAX_ENTRIES): Promise<Listing> {
  await (await explained(root, opendir(root))).close();
  const listing: Listing = { files: [], skipped: [], truncated: false };
  const folders = [""];
  let seen = 0;
  for (const folder of folders) {
    const entries = await orSkipped(explained(folder, readdir(join(root, folder), { withFileTypes: true })));
    if ("reason" in entries) {
      listing.skipped.push(entries);
      continue;
    }
    for (const entry of entries.filter(({ name }) => !isLeftOut(name))) {
      if (++seen > maxEntries) return { ...listing, truncated: true };
      const path = folder + entry.name;
      if (entry.isDirectory()) folders.push(`${path}/`);
      else if (entry.isFile()) listing.files.push(path);
      else listing.skipped.push({ path, reason: entry.isSymbolicLink() ? "a link" : "not a regular file" });
    }
  }
  return listing;
}

function checkInside(root: string, target: string, asked: string): void {
  const inside = relative(root, target);
  const names = inside.split(sep);
  if (names[0] === ".." || isAbsolute(inside)) throw new UnreadableError(asked, "outside the folder");
  if (names.some(isLeftOut)) throw new UnreadableError(asked, "hidden files, node_modules and dist are not read");
}

/** The lines of a text file inside `root`. UTF-8 is assumed unless a byte order mark says otherwise. */
export async function readLines(root: string, path: string): Promise<string[]> {
  // Checked before links are followed too, so that an error never tells what exists outside.
  checkInside(root, resolve(root, path), path);
  const file = await explained(path, realpath(resolve(root, path)));
  checkInside(await realpath(root), file, path);

  const stats = await explained(path, stat(file));
  if (!stats.isFile()) throw new UnreadableError(path, "not a regular file");
  if (stats.size > MAX_FILE_MB * 2 ** 20) throw new UnreadableError(path, `larger than ${MAX_FILE_MB} MB`);
  const text = legacyHookDecode(await explained(path, readFile(file)), "utf-8");
  if (text.includes("\0")) throw new UnreadableError(path, "binary, or UTF-16 without a byte order mark");

  const lines = text.split(/\r\n|\r|\n/);
  return lines.at(-1) === "" ? lines.slice(0, -1) : lines;
}
