import type * as Node from "../environment.ts";

export const environmentVariable: typeof Node.environmentVariable = (name) => globalThis.process?.env?.[name];

export const nodeMajorVersion: typeof Node.nodeMajorVersion = () => Number.NaN;
