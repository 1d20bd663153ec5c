import { CliError } from "./errors.ts";

/** Whether a command's argument is `file.ts:export`, and not the name of a graph in the config. */
export const isFileReference = (target: string | undefined): target is `${string}.${string}` =>
  target !== undefined && /\.[cm]?[jt]sx?(:[^:]*)?$/.test(target);

/** The error for an argument that names none of a config's graphs. */
export const unknownGraph = (problem: string, graphs: object): CliError =>
  new CliError("UNKNOWN_GRAPH", `${problem}. The config has ${Object.keys(graphs).join(", ")}.`);
