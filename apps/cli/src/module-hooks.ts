import { type InitializeHook, isBuiltin, type ResolveHook } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { MessagePort } from "node:worker_threads";
import { resolveAlias } from "./path-aliases.ts";

/** What the hooks are registered with. */
export interface HookSettings {
  /** Where the user's files are reported as they load. */
  port: MessagePort;
  /** Whether TypeScript may load as CommonJS. Otherwise it is an ES module, whatever its package.json says. */
  allowsCommonJs: boolean;
}

let settings: HookSettings;

export const initialize: InitializeHook<HookSettings> = (given) => {
  settings = given;
};

/** Gives the user's files the command's own Pawl. A second copy would not see the first one's runs or classes. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  if (/^pawl(\/|$)/.test(specifier)) return next(specifier, { ...context, parentURL: import.meta.url });
  const { parentURL = "" } = context;
  const mayBeAlias = parentURL.startsWith("file:") && !isBuiltin(specifier);
  const aliased = mayBeAlias ? resolveAlias(specifier, fileURLToPath(parentURL)) : undefined;
  const resolved = await next(aliased === undefined ? specifier : pathToFileURL(aliased).href, context);
  if (!resolved.url.startsWith("file:") || resolved.url.includes("/node_modules/")) return resolved;
  // tsx marks a CommonJS file with a query.
  const typeScript = resolved.format === "module" ? undefined : resolved.url.match(/^(.+?\.tsx?)($|\?|%3F)/)?.[1];
  settings.port.postMessage(typeScript ?? resolved.url);
  return typeScript === undefined || settings.allowsCommonJs
    ? resolved
    : { ...resolved, url: typeScript, format: "module" };
};
