import { describeIssues, isPlainObject, PawlError } from "@pawl/base";
import { readState } from "@pawl/graph";
import * as z from "zod/v4";
import type { Backend } from "../backend/backend.ts";
import { addressOf } from "../backend/thread-state.ts";
import { authorizeAs } from "../http/authorize.ts";
import { threadOrFreeId } from "../http/lookup.ts";
import { type Call, type Route, route } from "../http/route.ts";
import { notFound, RequestError } from "../protocol/errors.ts";
import { id, optional } from "../protocol/fields.ts";
import { command, type RunBody, runFields } from "../protocol/run-body.ts";
import { startRun } from "../runs/start.ts";
import { SEQS_PER_ID } from "../streams/protocol-frames.ts";
import type { RunRecord } from "../tables/runs.ts";
import type { ThreadRecord } from "../tables/threads.ts";

const frame = z.object({ id: z.int(), method: z.string(), params: z.unknown().optional() });

const { multitask_strategy, assistant_id } = runFields.shape;

const runOptions = runFields.pick({ config: true, context: true, metadata: true, multitask_strategy: true });

const starting = runOptions.extend({
  assistant_id,
  input: z.unknown().optional(),
  multitaskStrategy: multitask_strategy,
});

const answer = z.object({ interrupt_id: id, response: z.unknown().optional() });

const responding = runOptions.extend({
  ...answer.partial().shape,
  responses: optional(z.array(answer).min(1)),
  update: command.shape.update,
  goto: command.shape.goto,
});

const reading = z.object({ namespace: optional(z.array(z.string())), keys: optional(z.array(z.string())) });

/** A command that is answered with an error frame. `code` is the protocol's. */
class CommandError extends PawlError {
  override name = "CommandError";
}

function parse<T>(schema: z.ZodType<T>, params: unknown): T {
  const { data, error } = schema.safeParse(params ?? {});
  if (error === undefined) return data;
  throw new CommandError(
    "invalid_argument",
    `The command's params are invalid: ${describeIssues(error.issues.slice(0, 5))}`,
  );
}

/** The protocol's code for a refusal. Any other error stays an HTTP error, which clients may try again after. */
function codeOf(error: unknown): string | undefined {
  if (error instanceof CommandError) return error.code;
  if (!(error instanceof RequestError) || error.code === "THREAD_NOT_FOUND") return undefined;
  if (error.status === 403) return "permission_denied";
  return [404, 409, 422].includes(error.status) ? "invalid_argument" : undefined;
}

/** `RemoteGraph` sends a Command as a run's input, and the `args` of its Sends under that name. */
function commandIn(input: unknown): RunBody["command"] {
  if (!isPlainObject(input) || input.lg_name !== "Command") return undefined;
  const target = (one: unknown): unknown => (isPlainObject(one) ? { node: one.node, input: one.args } : one);
  return parse(command, { ...input, goto: [input.goto ?? []].flat().map(target) });
}

type Command = Call<{ thread_id: string }, unknown, z.output<typeof frame>>;

/** The route that takes the commands of the newer protocol. */
export function commandRoutes(backend: Backend): Route[] {
  const stateOf = ({ id, metadata }: ThreadRecord, checkpoint_ns = "") =>
    readState(addressOf(backend, id, metadata.graph_id, { checkpoint_ns }), false);

  /** The user's permissions are checked here, as for any run. */
  async function start(call: Command, body: RunBody): Promise<RunRecord> {
    await authorizeAs(backend, ["threads", "create_run"], call, body);
    return startRun(backend, { threadId: call.params.thread_id, user: call.user, body });
  }

  function existing({ params }: Command, thread: ThreadRecord | undefined): ThreadRecord {
    if (thread === undefined) throw notFound("thread", params.thread_id);
    return thread;
  }

  const methods: Record<string, (call: Command, thread: ThreadRecord | undefined) => Promise<object>> = {
    async "run.start"(call) {
      const { input, multitaskStrategy, ...asked } = parse(starting, call.body.params);
      const given = commandIn(input);
      const run = await start(call, {
        ...asked,
        ...(given ? { command: given } : { input }),
        multitask_strategy: asked.multitask_strategy ?? multitaskStrategy,
        if_not_exists: "create",
      } as RunBody);
      return { run_id: run.id };
    },

    async "input.respond"(call, found) {
      const thread = existing(call, found);
      const { interrupt_id, response, responses, update, goto, ...asked } = parse(responding, call.body.params);
      const answers = responses ?? [parse(answer, { interrupt_id, response })];
      await authorizeAs(backend, ["threads", "read"], call, {});
      const open = (await stateOf(thread)).interrupts.map((interrupt) => interrupt.id);
      const unknown = answers.find((one) => !open.includes(one.interrupt_id));
      if (unknown !== undefined) {
        const message = `The interrupt ${JSON.stringify(unknown.interrupt_id)} is not open. It may have been answered already.`;
        throw new CommandError("no_such_interrupt", message);
      }
      const resume = Object.fromEntries(answers.map((one) => [one.interrupt_id, one.response ?? null]));
      const assistant_id = String(thread.metadata.assistant_id ?? thread.metadata.graph_id);
      return {
        run_id: (await start(call, { ...asked, assistant_id, command: { resume, update, goto } } as RunBody)).id,
      };
    },

    async "state.get"(call, found) {
      const { namespace = [], keys } = parse(reading, call.body.params);
      await authorizeAs(backend, ["threads", "read"], call, {});
      const { values, config } = await stateOf(existing(call, found), namespace.join("|"));
      const { checkpoint_id, checkpoint_ns } = config.configurable;
      if (checkpoint_id === undefined && namespace.length > 0) {
        throw new CommandError("no_such_namespace", `The thread has no namespace ${JSON.stringify(namespace)}.`);
      }
      const shown =
        keys && isPlainObject(values)
          ? Object.fromEntries(Object.entries(values).filter(([key]) => keys.includes(key)))
          : values;
      return { values: shown, checkpoint: checkpoint_id && { id: checkpoint_id, ns: checkpoint_ns } };
    },
  };

  async function carryOut(call: Command): Promise<object> {
    const { id, method } = call.body;
    const threadId = call.params.thread_id;
    const thread = await threadOrFreeId(backend, call);
    try {
      if (!Object.hasOwn(methods, method)) {
        const message = `There is no command ${JSON.stringify(method)}. The commands are: ${Object.keys(methods).join(", ")}.`;
        throw new CommandError("unknown_command", message);
      }
      const applied_through_seq = thread === undefined ? 0 : SEQS_PER_ID * (await backend.events.lastId(threadId));
      return { type: "success", id, result: await methods[method]?.(call, thread), meta: { applied_through_seq } };
    } catch (error) {
      const code = codeOf(error);
      if (code === undefined) throw error;
      return { type: "error", id, error: code, message: (error as Error).message };
    }
  }

  return [
    route(
      "POST /threads/{thread_id}/commands",
      { summary: "Start a run, or answer interrupts", body: frame },
      carryOut,
    ),
  ];
}
