/** One behaviour to check. `run` rejects if it does not hold. */
export interface ConformanceCase {
  name: string;
  run(): Promise<void>;
}
