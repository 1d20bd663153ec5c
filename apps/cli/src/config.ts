import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { describeIssues, didYouMean, fieldsOf } from "@pawl/base";
import { describeError } from "@pawl/graph";
import { parse as parseEnv } from "dotenv";
import { expand } from "dotenv-expand";
import { type ParseError, parse as parseJson, printParseErrorCode } from "jsonc-parser";
import * as z from "zod/v4";
import { langGraphSchema, pawlSchema } from "./config-schema.ts";
import { CliError, oneLine } from "./errors.ts";

const NAMES = ["pawl.json", "langgraph.json"];

/** Keys of langgraph.json that only say how to build an image or an editor's hints. */
const BUILD_KEYS = ["$schema", "node_version", "dependencies", "dockerfile_lines", "image_distro", "api_version"];

/** A config file's settings, with the folder against which its paths are read. */
export type Config = z.output<typeof pawlSchema> & { folder: string };

function readText(file: string): string {
  try {
    return legacyHookDecode(readFileSync(file), "utf-8");
  } catch (error) {
    const reason = existsSync(file) ? describeError(error).message : "there is no such file";
    throw new CliError("UNREADABLE_FILE", `Cannot read ${file}: ${reason}.`, { cause: error });
  }
}

function readJson(file: string): unknown {
  const text = readText(file);
  const errors: ParseError[] = [];
  const json: unknown = parseJson(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first === undefined) return json;
  const lines = text.slice(0, first.offset).split(/\r\n?|\n/);
  const problem = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, " $&")
    .toLowerCase();
  const place = `${file}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}`;
  throw new CliError("INVALID_CONFIG", `${place} is not valid JSON: ${problem}.`);
}

/** The config file that was named, or else the one in the current folder. */
export function findConfig(given: string | undefined): string {
  const file = given ?? NAMES.find((name) => existsSync(name));
  if (file !== undefined) return resolve(file);
  const example = '{ "graphs": { "agent": "./agent.ts:graph" } }';
  throw new CliError(
    "NO_CONFIG",
    `There is no ${NAMES.join(" or ")} here. Write one, as ${example}, or give --config.`,
  );
}

/** Reads and checks a config file. */
export function readConfig(file: string): Config {
  const json = readJson(file);
  const foreign = /^langgraph\b/i.test(basename(file));
  const form = foreign ? langGraphSchema : pawlSchema;
  const known = Object.keys(form.shape);
  const keys = z.record(z.string(), z.unknown()).safeParse(json).data ?? {};
  for (const key of Object.keys(keys).filter((key) => !known.includes(key) && !BUILD_KEYS.includes(key))) {
    // A misspelt "auth" must not silently leave a server open.
    const message = `${file} has the key ${JSON.stringify(key)}, which Pawl does not use.${didYouMean(key, known)}`;
    if (!foreign) throw new CliError("INVALID_CONFIG", message);
    console.error(`warning: ${oneLine(message)}`);
  }
  const { data, error } = form.safeParse(json);
  if (error) throw new CliError("INVALID_CONFIG", `${file} is invalid: ${describeIssues(error.issues)}`);
  if (!foreign && data.auth === undefined) checkNoAuthBeside(file);
  return { ...data, folder: dirname(file) };
}

/** A project that has moved some settings to pawl.json must not lose the authentication that it had. */
function checkNoAuthBeside(file: string): void {
  const other = resolve(dirname(file), "langgraph.json");
  if (!existsSync(other) || fieldsOf(readJson(other)).auth === undefined) return;
  const message = `${other} has "auth", and ${file} has none, so the server would be open. Copy it there, or remove it.`;
  throw new CliError("INVALID_CONFIG", message);
}

/** A path from a config, which may have been written on Windows. */
export const pathIn = (folder: string, path: string): string => resolve(folder, path.trim().replaceAll("\\", "/"));

/**
 * A placeholder for a `$` that does not begin `${NAME}`, as in a password. dotenv-expand would treat it as a variable.
 */
const DOLLAR = "\u{F8FF}";

function expandEnv(variables: Record<string, string>): Record<string, string> {
  const mapValues = (given: object, change: (value: string) => string): Record<string, string> =>
    Object.fromEntries(Object.entries(given).map(([name, value]) => [name, change(String(value))]));
  const hide = (value: string): string => value.replace(/\$(?!\{)/g, DOLLAR);
  const { parsed = {} } = expand({ parsed: mapValues(variables, hide), processEnv: mapValues(process.env, hide) });
  return mapValues(parsed, (value) => value.replaceAll(DOLLAR, "$"));
}

/** Adds a config's variables to the environment, which keeps those that it has. Tells `onFile` where it looked. */
export function loadEnv({ env, folder }: Pick<Config, "env" | "folder">, onFile?: (file: string) => void): void {
  let variables = env;
  if (typeof variables === "string") {
    const file = pathIn(folder, variables);
    onFile?.(file);
    // Projects name .env and keep it out of git, so a fresh clone has none.
    const parsed = basename(file) === ".env" && !existsSync(file) ? {} : parseEnv(readText(file));
    variables = expandEnv(parsed);
  }
  for (const [name, value] of Object.entries(variables)) process.env[name] ??= value;
}
