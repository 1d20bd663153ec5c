// Only ever loaded with import(), so that `import "pawl"` does not load these. Bundlers follow it all the same.
// @ts-expect-error: the package has no types
import { eng } from "stopword";

export { default as MiniSearch } from "minisearch";
export { stem } from "porter2";

export const stopWords: ReadonlySet<string> = new Set(eng);
