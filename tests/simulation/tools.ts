import {
  type AnyMiddleware,
  Command,
  createMiddleware,
  humanInTheLoopMiddleware,
  RemoveMessage,
  type RunnableTool,
  ToolMessage,
  type ToolRuntime,
  task,
  tool,
  toolRetryMiddleware,
} from "pawl";
import * as z from "zod";
import type { MiddlewareName } from "./release.ts";
import { receipt } from "./scripts.ts";
import type { World } from "./world.ts";

export const MISSING_MESSAGE = "no-such-message";

const Args = z.object({ work: z.string(), amount: z.number() });
type Args = z.infer<typeof Args>;

const withForce = (force: boolean) => Args.extend({ force: z.boolean().default(force) });
const SCHEMAS = { undefined: Args, true: withForce(true), false: withForce(false) };
const RULES = { never: undefined, always: true, "over-50": ({ amount }: Args) => amount > 50 };

/** The tools of the world's current release. `reviewed` says that the agent can have middleware. */
export function toolsFor(world: World, reviewed: boolean): RunnableTool[] {
  const { release, ledger } = world;
  const schema = SCHEMAS[`${release.force}`];
  const needsApproval = RULES[release.needsApproval];

  function admit(args: Args, { toolCallId }: ToolRuntime): void {
    const byRule = typeof needsApproval === "function" ? needsApproval(args) : needsApproval === true;
    const needsVerdict = byRule || (reviewed && release.humanInTheLoop);
    ledger.admit(toolCallId, args, needsVerdict && !world.deployed.has("deploy-rules"));
  }

  async function pay(args: Args, runtime: ToolRuntime): Promise<string> {
    admit(args, runtime);
    await world.waits.before(runtime.toolCallId, true);
    await world.effect(args.work, args, runtime.toolCallId);
    return receipt(args.work);
  }

  async function ship(args: Args, runtime: ToolRuntime): Promise<string> {
    admit(args, runtime);
    // A call that is approved anew with other arguments is another call, and so are the tasks in it.
    await task("pack", (call: string) => world.effect(`${call}.pack`, args))(runtime.toolCallId);
    world.ask({ ship: runtime.toolCallId, data: world.release.data });
    await world.effect(args.work, args, runtime.toolCallId);
    return receipt(args.work);
  }

  function forget(_: Args, { toolCallId }: ToolRuntime): Command {
    world.record.count("refused-update");
    const messages = [new RemoveMessage({ id: MISSING_MESSAGE }), new ToolMessage("Forgotten.", toolCallId)];
    return new Command({ update: { messages } });
  }

  return [
    tool(pay, { name: "pay", schema, needsApproval }),
    tool(ship, { name: "ship", schema, needsApproval }),
    tool(forget, { name: "forget", schema: Args }),
  ];
}

function wrapper(world: World, name: MiddlewareName): AnyMiddleware {
  if (name === "retry") return toolRetryMiddleware({ tools: ["pay", "ship"], jitter: false });
  return createMiddleware({
    name,
    async wrapToolCall(request, handler) {
      const { id, name: called } = request.toolCall;
      if (name === "pass" || (called !== "pay" && called !== "ship")) return handler(request);
      if (name !== "review") world.ask({ signOff: name, call: id });
      const result = await handler(request);
      if (name === "review") world.ask({ review: id });
      return result;
    },
  });
}

/** The middleware of the world's current release. */
export function middlewareFor(world: World): AnyMiddleware[] {
  const { humanInTheLoop, middleware } = world.release;
  const approval = humanInTheLoop ? [humanInTheLoopMiddleware({ interruptOn: { pay: true, ship: true } })] : [];
  return [...approval, ...middleware.map((name) => wrapper(world, name))];
}
