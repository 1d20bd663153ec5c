import { quote } from "@pawl/base";
import type { Checkpoint, GraphTable, Run, SavedCheckpoint } from "@pawl/graph";
import type { Finding } from "../compare/findings.ts";
import { printable } from "../compare/text-diff.ts";
import { type StoredThread, ThreadIndex } from "../thread/stored-thread.ts";
import type { CallSearch } from "./call-search.ts";
import { Contexts } from "./contexts.ts";
import type { CodeOptions } from "./options.ts";
import type { Trail } from "./trail.ts";

/** Where in a thread something was found. */
export interface Site {
  /** The node, after those of the graphs above it. */
  readonly path: readonly string[];
  /** The number of the step in its own graph. */
  readonly step: number;
  /** The checkpoint at which that step starts. */
  readonly checkpointId: string;
  readonly ns: string;
}

/** A way in which the current code behaves differently from the stored thread. */
export interface Difference extends Finding, Site {
  /** All of it, to be read by a person. */
  readonly message: string;
}

/** Something that a replay could not check. */
export interface Skipped {
  readonly path: readonly string[];
  readonly reason: string;
}

/** A node and those above it, as a report shows them. */
export const showPath = (path: readonly string[]): string => printable(path.map(quote).join(" > "));

/** The nodes on the way to `node` of a run. */
export const pathTo = ({ parent }: Run, node: string): string[] =>
  parent === undefined ? [node] : [...pathTo(parent.run, parent.node.name), node];

/** The replay of one thread: what it was given, and what it has found. */
export class ReplaySession {
  readonly threadId: string;
  readonly options: CodeOptions;
  readonly index: ThreadIndex;
  readonly contexts: Contexts;
  readonly differences: Difference[] = [];
  /** The first steps of the child graphs that have been replayed. */
  readonly replayed = new Set<SavedCheckpoint>();
  readonly #skipped = new Map<string, Skipped>();
  readonly #unmet: Set<string>;
  /** Only when a fixture is made. */
  trail: Trail | undefined;
  /** Only when one model call is looked for. */
  search: CallSearch | undefined;
  steps = 0;
  modelCalls = 0;
  /** Replayed code may catch anything, so an error that ends the replay is kept here too. */
  #failure: { error: unknown } | undefined;

  constructor(thread: StoredThread, options: CodeOptions) {
    this.threadId = thread.id;
    this.options = options;
    this.index = new ThreadIndex(thread);
    this.contexts = new Contexts(thread.id, options.context, this.fail);
    this.#unmet = new Set(options.run === "*" ? [] : options.run);
  }

  /** Ends the replay. */
  readonly fail = (error: unknown): never => {
    this.#failure ??= { error };
    throw error;
  };

  throwIfFailed(): void {
    if (this.#failure !== undefined) throw this.#failure.error;
  }

  /** Whether the `run` option names a node, tool or task. */
  isNamed(name: string, isNode: boolean): boolean {
    const { run } = this.options;
    this.#unmet.delete(name);
    return run === "*" ? isNode : run?.includes(name) === true;
  }

  report(path: readonly string[], { id, ns, step }: Checkpoint, finding: Finding): void {
    const heading = `In ${showPath(path)}, step ${step + 1}: ${printable(finding.summary)}`;
    const message = finding.detail === "" ? heading : `${heading}\n${finding.detail}`;
    this.differences.push({ ...finding, path, step: step + 1, checkpointId: id, ns, message });
  }

  skip(path: readonly string[], reason: string): void {
    this.#skipped.set(JSON.stringify([path, reason]), { path, reason });
  }

  skipped({ nodes }: GraphTable): Skipped[] {
    const unmet = [...this.#unmet].filter((name) => !nodes.has(name));
    const reasons = unmet.map((name) => `The run option has ${quote(name)}, and nothing of that name was reached.`);
    return [...this.#skipped.values(), ...reasons.map((reason) => ({ path: [], reason }))];
  }
}
