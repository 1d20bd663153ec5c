import type { ChatModel } from "@pawl/models";
import type { ReviewPolicy, ToolNode, WrapToolCall } from "@pawl/tools";
import { AgentOptionError } from "../errors.ts";
import { type Toolset, toolsetOf } from "../loop/toolset.ts";
import { checkMiddleware } from "../middleware/create-middleware.ts";
import { messageShower } from "../middleware/show-messages.ts";
import type { AnyMiddleware } from "../middleware/types.ts";

function checkList(given: readonly AnyMiddleware[]): void {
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

/** Calls each middleware's `forTools`, and returns the agent's tools with those that the middleware adds. */
export function installMiddleware(
  given: readonly AnyMiddleware[],
  own: Toolset,
  model: ChatModel | undefined,
  isAnswerTool: (name: string) => boolean,
): { middleware: AnyMiddleware[]; toolset: Toolset } {
  checkList(given);
  if (given.length === 0) return { middleware: [], toolset: own };
  const added = toolsetOf(given.flatMap(({ tools = [] }) => tools));
  const toolNames = [...own.node.tools, ...added.node.tools].map(({ name }) => name);
  const show = messageShower(given);
  const mayRun = (name: string): boolean =>
    toolNames.includes(name) || (node.wrappers.length > 0 && !isAnswerTool(name));
  const middleware = given.map((each) => ({ ...each, ...each.forTools?.(toolNames, model, show, mayRun) }));
  for (const each of middleware) checkMiddleware(each);
  const policies = middleware.flatMap(({ review }): ReviewPolicy | never[] => review ?? []);
  if (policies.length > 1) {
    throw new AgentOptionError(
      "middleware",
      "An agent takes one humanInTheLoopMiddleware, or other middleware with a review. Merge their interruptOn.",
    );
  }
  const node: ToolNode = own.node.extend(added.node.tools, {
    wrapToolCall: middleware.flatMap(({ wrapToolCall }) => (wrapToolCall as WrapToolCall | undefined) ?? []),
    review: policies[0],
  });
  return { middleware, toolset: { node, declared: [...own.declared, ...added.declared], added: added.declared } };
}
