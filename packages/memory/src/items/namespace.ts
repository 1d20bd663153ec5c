import { foldCase } from "@pawl/base";
import { InvalidNamespaceError } from "./errors.ts";

// A path is each label followed by a space. Characters up to "!" and from U+D7FF on are escaped in a way that keeps
// their order. So paths sort label by label, alike as UTF-16 and as UTF-8, and a prefix matches only whole labels.
const UNSAFE = /[^"-\ud7fe]/g;
const ESCAPED = /[!\ud7ff]([0-9a-f]{4})/g;

function escapeCharacter(character: string): string {
  return (character <= "!" ? "!" : "\ud7ff") + character.charCodeAt(0).toString(16).padStart(4, "0");
}

/** Checks some labels, which may be none, and gives their path. */
export function toPath(labels: unknown): string {
  if (!Array.isArray(labels)) throw new InvalidNamespaceError(labels, `The namespace is ${describe(labels)}.`);
  let path = "";
  for (const [position, label] of labels.entries()) {
    if (typeof label !== "string" || label === "") {
      throw new InvalidNamespaceError(labels, `Label ${position} of the namespace is ${describe(label)}.`);
    }
    path += `${label.replace(UNSAFE, escapeCharacter)} `;
  }
  return path;
}

/** The labels of a path. */
export function toLabels(path: string): string[] {
  const labels = path.split(" ").slice(0, -1);
  return labels.map((label) => label.replace(ESCAPED, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16))));
}

/** Makes the test of `nameContains`. It ignores case, and spaces around a slash. */
export function nameMatcher(text: string): (labels: readonly string[], key: string) => boolean {
  const fold = (name: string): string => foldCase(name).replace(/ ?\/ ?/g, "/");
  const wanted = fold(text);
  return (labels, key) => fold([...labels, key].join("/")).includes(wanted);
}

/** Text that sorts after this path and before any other later one. */
export const justAfter = (path: string): string => `${path} `;

/** Text that sorts after this path and all paths below it, and before any other later one. */
export const afterDescendants = (path: string): string => `${path.slice(0, -1)}!`;

/** Says what a wrong argument is, without quoting it. */
export function describe(value: unknown): string {
  if (value === "") return "empty";
  if (value == null) return String(value);
  return typeof value === "object" ? "an object" : `a ${typeof value}`;
}
