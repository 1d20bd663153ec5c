import { extendToolNode, type ReviewPolicy, type WrapToolCall } from "@pawl/tools";
import { AgentOptionError } from "../errors.ts";
import { type Toolset, toolsetOf } from "../toolset.ts";
import { checkMiddleware, FOR_TOOLS, type Installed } from "./create-middleware.ts";

function checkList(given: readonly Installed[]): void {
  if (!Array.isArray(given)) throw new AgentOptionError("middleware", "`middleware` must be a list.");
  const names = new Set<string>();
  for (const middleware of given) {
    checkMiddleware(middleware);
    if (names.has(middleware.name)) {
      throw new AgentOptionError(
        "middleware",
        `Two middleware are named "${middleware.name}". Keep one, or rename it.`,
      );
    }
    names.add(middleware.name);
  }
}

/** Fits middleware to an agent's tools, and gives the tools with what the middleware adds to them. */
export function install(given: readonly Installed[], own: Toolset): { middleware: Installed[]; toolset: Toolset } {
  checkList(given);
  if (given.length === 0) return { middleware: [], toolset: own };
  const added = toolsetOf(given.flatMap(({ tools = [] }) => tools));
  const toolNames = [...own.node.tools, ...added.node.tools].map(({ name }) => name);
  const middleware = given.map((each) => ({ ...each, ...each[FOR_TOOLS]?.(toolNames) }));
  const policies = middleware.flatMap(({ review }): ReviewPolicy | never[] => review ?? []);
  if (policies.length > 1) {
    throw new AgentOptionError("middleware", "An agent takes one humanInTheLoopMiddleware. Merge their interruptOn.");
  }
  const node = extendToolNode(own.node, {
    tools: added.node.tools,
    wrappers: middleware.flatMap(({ wrapToolCall }) => (wrapToolCall as WrapToolCall | undefined) ?? []),
    review: policies[0],
  });
  return { middleware, toolset: { node, declared: [...own.declared, ...added.declared] } };
}
