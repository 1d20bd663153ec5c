import { type ToolRuntime, tool } from "pawl";
import * as z from "zod";
import { listFolder, orSkipped, readLines } from "../folder/folder.ts";
import { shorten } from "../wording.ts";

// These bound what one tool result adds to the model's context.
const MAX_PATHS = 200;
const MAX_MATCHES = 20;
const MAX_LINES = 100;
const MAX_LINE_LENGTH = 300;

/** The folder comes from the run's context, so the model cannot choose it. */
export const Context = z.object({ folder: z.string() });
type FolderRuntime = ToolRuntime<unknown, z.infer<typeof Context>>;

/** Where the notes on a folder are kept in the store. */
export const notesOf = (folder: string): string[] => ["notes", folder];

export interface FileList {
  total: number;
  /** Whether the folder has more entries than were looked at. */
  truncated: boolean;
  paths: string[];
}

export interface Matches {
  total: number;
  /** The files with the most matching lines, and the first such line of each. */
  files: { path: string; matchingLines: number; firstLine: number }[];
}

export interface Excerpt {
  path: string;
  totalLines: number;
  lines: string[];
}

const listFiles = tool(
  async ({ prefix }, { context }: FolderRuntime): Promise<FileList> => {
    const { files, truncated } = await listFolder(context.folder);
    const paths = files.filter((path) => path.startsWith(prefix));
    return { total: paths.length, truncated, paths: paths.slice(0, MAX_PATHS) };
  },
  {
    name: "list_files",
    description: `Counts the folder's files and lists the first ${MAX_PATHS}.`,
    schema: z.object({ prefix: z.string().default("").describe('Only paths that start with this, such as "src/"') }),
  },
);

const searchFiles = tool(
  async ({ text }, { context, signal }: FolderRuntime): Promise<Matches> => {
    const wanted = text.toLowerCase();
    const matches = (line: string): boolean => line.toLowerCase().includes(wanted);
    const files: Matches["files"] = [];
    for (const path of (await listFolder(context.folder)).files) {
      signal.throwIfAborted();
      const lines = await orSkipped(readLines(context.folder, path));
      if ("reason" in lines) continue;
      const firstLine = lines.findIndex(matches) + 1;
      if (firstLine > 0) files.push({ path, matchingLines: lines.filter(matches).length, firstLine });
    }
    files.sort((a, b) => b.matchingLines - a.matchingLines);
    return { total: files.length, files: files.slice(0, MAX_MATCHES) };
  },
  {
    name: "search_files",
    description: `Counts the text files that contain some text, in any case, and lists the ${MAX_MATCHES} with most matching lines.`,
    schema: z.object({ text: z.string().min(1).describe("Plain text, not a pattern") }),
  },
);

const readFile = tool(
  async ({ path, from, limit }, { context }: FolderRuntime): Promise<Excerpt> => {
    const lines = await readLines(context.folder, path);
    const shown = lines.slice(from - 1, from - 1 + limit).map((line) => shorten(line, MAX_LINE_LENGTH));
    return { path, totalLines: lines.length, lines: shown };
  },
  {
    name: "read_file",
    description: "Reads lines of a text file in the folder.",
    schema: z.object({
      path: z.string().min(1).describe("Relative to the folder"),
      from: z.int().min(1).default(1).describe("The first line to read"),
      limit: z.int().min(1).max(MAX_LINES).default(MAX_LINES).describe("How many lines to read"),
    }),
  },
);

const saveNote = tool(
  async ({ title, text }, { context, store }: FolderRuntime) => {
    if (!store) throw new Error("This run has no store to keep notes in.");
    await store.put(notesOf(context.folder), title, { text });
    return "Saved.";
  },
  {
    name: "save_note",
    description: "Keeps a note about the folder. It replaces an earlier note with the same title.",
    schema: z.object({ title: z.string().min(1).max(100), text: z.string().max(10_000) }),
  },
);

export const tools = [listFiles, searchFiles, readFile, saveNote];
