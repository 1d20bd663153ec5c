import type { Loose } from "@pawl/base";
import { checkOptions, didYouMean, GraphValueError, quote } from "@pawl/base";
import { type TimeoutPolicy, toTimeoutPolicy } from "./timeout-policy.ts";

/** Runs `node` in the next step with `args` as its input. Return several to fan out. */
export class Send<Node extends string = string, Args = unknown> {
  // Stops TypeScript from accepting a plain object with the same fields.
  declare private readonly brand: never;
  readonly node: Node;
  readonly args: Args;
  declare readonly timeout?: TimeoutPolicy;

  /** `timeout` takes the place of the node's own, for this task. */
  constructor(node: Node, args: Args, options?: { timeout?: number | TimeoutPolicy | undefined }) {
    this.node = node;
    this.args = args;
    if (options === undefined) return;
    checkOptions(options, ["timeout"], "Send");
    if (options.timeout !== undefined) this.timeout = toTimeoutPolicy(options.timeout);
  }
}

type Address = "__parent__" | undefined;

/** What a Command does. */
export interface CommandParams<Resume = unknown, Update = Loose, Node extends string = string, Graph = Address> {
  /** A state update, as an object or as `[key, value]` pairs. */
  update?: Update | readonly (readonly [string, unknown])[];
  /** Where to go next, besides the node's static edges. */
  goto?: Node | Send<Node> | readonly (Node | Send<Node>)[];
  /** As a run's input: the answer to the open interrupt, or answers by interrupt id. */
  resume?: Resume;
  /** `Command.PARENT` addresses the graph that called this one. */
  graph?: Graph;
  /** Goes to `goto` alone: the node's edges and routers are not followed. */
  skipEdges?: boolean | undefined;
  /**
   * With `Command.PARENT`: also gives the parent what this graph has written to the keys that they share. The default is
   * `"exceptMessages"` for a tool's Command, and otherwise `false`.
   */
  withWrites?: boolean | "exceptMessages" | undefined;
}

const PARAMS = ["update", "goto", "resume", "graph", "skipEdges", "withWrites"];

function checkParams(params: unknown): void {
  if (typeof params !== "object" || params === null) {
    throw new GraphValueError("INVALID_COMMAND", `A Command takes an object with any of ${PARAMS.join(", ")}.`);
  }
  for (const key of Object.keys(params)) {
    // The marker comes along when one Command is spread into another.
    if (PARAMS.includes(key) || key === "lc_direct_tool_output") continue;
    throw new GraphValueError("INVALID_COMMAND", `A Command has no field ${quote(key)}.${didYouMean(key, PARAMS)}`);
  }
}

/** Updates the state and picks the next nodes at once; as a run's input, resumes a paused thread. */
export class Command<Resume = unknown, Update = Loose, Node extends string = string, Graph extends Address = Address> {
  static readonly PARENT = "__parent__";

  /** Makes a LangChain tool return this object as it is, rather than as text. */
  readonly lc_direct_tool_output = true;
  readonly update: CommandParams<Resume, Update>["update"];
  readonly goto: readonly (Node | Send<Node>)[];
  readonly resume: Resume | undefined;
  readonly graph: Graph;
  declare readonly skipEdges?: boolean;
  declare readonly withWrites?: boolean | "exceptMessages";

  constructor(params: CommandParams<Resume, Update, Node, Graph>) {
    checkParams(params);
    const { update, goto, resume, graph, skipEdges, withWrites } = params;
    this.update = update;
    this.goto = goto === undefined ? [] : Array.isArray(goto) ? goto : [goto as Node];
    this.resume = resume;
    this.graph = graph as Graph;
    if (skipEdges) this.skipEdges = true;
    if (withWrites === undefined) return;
    if (graph !== undefined) this.withWrites = withWrites;
    else if (withWrites) throw new GraphValueError("INVALID_COMMAND", "withWrites needs graph: Command.PARENT.");
  }
}

// LangChain's middleware recognises a Command by this property, so Pawl's must have it too.
Object.defineProperty(Command.prototype, "lg_name", { value: "Command" });

/** Whether a value is a Command. */
export const isCommand = (value: unknown): value is Command => value instanceof Command;
