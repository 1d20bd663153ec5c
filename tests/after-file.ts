const cleanups: (() => unknown)[] = [];

/**
 * Runs `cleanup` when the current test file ends. A helper cannot use `afterAll` at its top for that, because it is
 * loaded once for all the files that share a process.
 */
export function afterFile(cleanup: () => unknown): void {
  cleanups.push(cleanup);
}

/** For the tests' set-up file. */
export async function runFileCleanups(): Promise<void> {
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
}
