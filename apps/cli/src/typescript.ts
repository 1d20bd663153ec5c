import { register as registerRequire } from "tsx/cjs/api";
import { register as registerImport } from "tsx/esm/api";

/** Lets `require` load TypeScript. tsx takes the tsconfig for that only from the environment. */
function registerRequireWith(tsconfig: string | undefined): () => void {
  const { env } = process;
  const before = env.TSX_TSCONFIG_PATH;
  if (tsconfig !== undefined) env.TSX_TSCONFIG_PATH = tsconfig;
  try {
    return registerRequire();
  } finally {
    if (before === undefined) delete env.TSX_TSCONFIG_PATH;
    else env.TSX_TSCONFIG_PATH = before;
  }
}

/** Lets this process load TypeScript with one tsconfig, or none, until the function that it returns is called. */
export function registerTypeScript(tsconfig: string | undefined, commonJs: boolean): () => Promise<void> {
  const stopRequire = commonJs ? registerRequireWith(tsconfig) : undefined;
  const stopImport = registerImport({ tsconfig: tsconfig ?? false });
  return async () => {
    await stopImport();
    stopRequire?.();
  };
}
