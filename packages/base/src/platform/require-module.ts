import { createRequire } from "node:module";

/** Loads a package at once, as the module at `importerUrl` would find it. For rare needs that cannot await an import. */
export const requireModule = <Module>(name: string, importerUrl: string): Module => createRequire(importerUrl)(name);
