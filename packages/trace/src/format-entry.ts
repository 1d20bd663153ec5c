// `@pawl/trace/format`: the part of this package that the viewer bundles, so none of it may need Node.

export { foldCase, unfoldedRange } from "@pawl/base/fold-case";
export * from "@pawl/base/usage";
export { alignLists, diff, type Hunk, same } from "./diff.ts";
export * from "./format.ts";
export { requestTexts } from "./request-texts.ts";
