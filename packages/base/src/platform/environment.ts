/** The value of an environment variable, if it is set. */
export const environmentVariable = (name: string): string | undefined => process.env[name];

/** The major version of Node that runs this process; NaN on another host. */
export const nodeMajorVersion = (): number => Number.parseInt(process.versions.node, 10);
