import { isPlainObject, type Loose } from "@pawl/base";
import { CompiledStateGraph, type StreamOptions } from "@pawl/graph";
import { UNNAMED } from "./callbacks/call-runs.ts";

/** Two chunks of a stream as one: texts, lists and message chunks are joined, and objects key by key. */
function joinChunks(first: unknown, second: unknown): unknown {
  if (isPlainObject(first) && isPlainObject(second)) {
    const joined = Object.entries(second).map(([key, value]) => [key, joinChunks(first[key], value)]);
    return { ...first, ...Object.fromEntries(joined) };
  }
  const concat: unknown = (first as Loose | undefined)?.concat;
  return typeof concat === "function" && typeof first === typeof second ? concat.call(first, second) : second;
}

/** What LangChain asks of a step of a sequence, besides `invoke`, `batch` and `stream`. */
const RUNNABLE: Loose & ThisType<CompiledStateGraph> = {
  lc_runnable: true,
  _concatOutputChunks: joinChunks,
  getName(suffix = "") {
    return `${this.name ?? UNNAMED}${suffix}`;
  },
  async *transform(chunks: AsyncIterable<unknown>, config?: StreamOptions) {
    let input: unknown;
    for await (const chunk of chunks) input = joinChunks(input, chunk);
    yield* await this.stream(input as never, config);
  },
};

/** Lets a LangChain runnable be piped into a graph. */
export function makeGraphsRunnable(): void {
  for (const [name, value] of Object.entries(RUNNABLE)) {
    Object.defineProperty(CompiledStateGraph.prototype, name, { value, writable: true, configurable: true });
  }
}
