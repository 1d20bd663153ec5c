import type { InitializeHook, ResolveHook } from "node:module";
import type { MessagePort } from "node:worker_threads";

let port: MessagePort;

/** Takes the port on which the user's files are reported as they load. */
export const initialize: InitializeHook<MessagePort> = (given) => {
  port = given;
};

/** Gives the user's files the command's own Pawl. A second copy would not see the first one's runs or classes. */
export const resolve: ResolveHook = async (specifier, context, next) => {
  if (/^pawl(\/|$)/.test(specifier)) return next(specifier, { ...context, parentURL: import.meta.url });
  const resolved = await next(specifier, context);
  if (!resolved.url.startsWith("file:") || resolved.url.includes("/node_modules/")) return resolved;
  // As CommonJS, a TypeScript file would `require` Pawl and so pass these hooks by. tsx marks such a file with a query.
  const typeScript = resolved.format === "module" ? undefined : resolved.url.match(/^(.+?\.tsx?)($|\?|%3F)/)?.[1];
  port.postMessage(typeScript ?? resolved.url);
  return typeScript === undefined ? resolved : { ...resolved, url: typeScript, format: "module" };
};
