import { createHash } from "node:crypto";

/** A scripted embedding model: a text always gives the same arbitrary vector, and another one for each `seed`. */
export const scriptedModel =
  (seed: string, dims = 16) =>
  (texts: string[]): number[][] =>
    texts.map((text) => [
      ...new Int8Array(
        createHash("shake128", { outputLength: dims })
          .update(seed + text)
          .digest(),
      ),
    ]);
