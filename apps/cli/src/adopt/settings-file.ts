import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fieldsOf } from "@pawl/base";
import { applyEdits, modify, parse } from "jsonc-parser";
import { isMap, parseAllDocuments, parseDocument, parse as parseYaml } from "yaml";

// One value in a JSON or YAML file of the project. The rest of the file keeps its layout and comments.

const textOf = (file: string): string => (existsSync(file) ? readFileSync(file, "utf8") : "");

const isYaml = (file: string): boolean => file.endsWith(".yaml");

/** Undefined if the file or the value is missing. */
export function readSetting(root: string, file: string, path: readonly string[]): unknown {
  const text = textOf(join(root, file));
  return path.reduce((value, key) => fieldsOf(value)[key], isYaml(file) ? parseYaml(text) : parse(text));
}

function withJsonValue(text: string, path: string[], value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { insertSpaces: indent[0] === " ", tabSize: indent[0] === " " ? indent.length : 1 };
  return applyEdits(text, modify(text, path, value, { formattingOptions }));
}

function withYamlValue(text: string, path: string[], value: unknown): string {
  const document = parseDocument(text);
  if (value === undefined) document.deleteIn(path);
  else document.setIn(path, value);
  return String(document);
}

/** Undefined removes the value, with the objects that it leaves empty. */
export function writeSetting(root: string, file: string, path: readonly string[], value: unknown): void {
  if (value === undefined && readSetting(root, file, path) === undefined) return;
  const target = join(root, file);
  writeFileSync(target, (isYaml(file) ? withYamlValue : withJsonValue)(textOf(target), [...path], value));
  const parent = path.slice(0, -1);
  if (Object.keys(fieldsOf(readSetting(root, file, parent))).length > 0) return;
  if (parent.length > 0) writeSetting(root, file, parent, undefined);
  else if (textOf(target).trim() === "{}" && isYaml(file)) rmSync(target);
}

/**
 * Removes from pnpm's lock file the packages that come from a folder's tarballs. The snapshots of those that depend on
 * them go too, so that pnpm resolves their dependencies again.
 */
export function unlockTarballs(file: string, folder: string): void {
  const names = (node: unknown): boolean => JSON.stringify(node).includes(`file:${folder}/`);
  const documents = parseAllDocuments(textOf(file));
  if (!documents.some(names)) return;
  for (const document of documents) {
    const importers = document.get("importers");
    const sections = isMap(importers) ? importers.items.flatMap(({ value }) => (isMap(value) ? value.items : [])) : [];
    const lists = ["overrides", "packages", "snapshots"].map((key) => document.get(key));
    for (const list of [...lists, ...sections.map(({ value }) => value)]) {
      if (isMap(list)) list.items = list.items.filter((entry) => !names(entry));
    }
  }
  writeFileSync(file, documents.map((document) => document.toString({ lineWidth: 0 })).join(""));
}
