import { importPeer } from "@pawl/base";
import type MiniSearch from "minisearch";

/** What keyword search is built from. */
export interface Libraries {
  MiniSearch: typeof MiniSearch;
  stem(word: string): string;
  stopWords: ReadonlySet<string>;
}

// The name is a variable so that bundlers leave these out of programs that never search.
const load = (name: string) => importPeer(name, "Tool search", () => import(/* @vite-ignore */ name));

/** Imports the libraries, which `import "pawl"` does not. */
export async function loadLibraries(): Promise<Libraries> {
  const [minisearch, porter, stopword] = await Promise.all(["minisearch", "porter2", "stopword"].map(load));
  return { MiniSearch: minisearch.default, stem: porter.stem, stopWords: new Set(stopword.eng) };
}
