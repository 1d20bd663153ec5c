import { type Awaitable, fieldsOf, GraphValueError, type Loose, quote } from "@pawl/base";
import { STEERING } from "../checkpoint/inbox.ts";
import { START } from "../constants.ts";
import { ThreadBusyError } from "../errors.ts";
import type { Address } from "../operations/read-state.ts";
import { receiverOf, type SendOptions, senderFor } from "../operations/send-signal.ts";
import { ambient } from "../runtime/ambient.ts";
import { type ConfiguredGraph, checkConfig, type RunConfig } from "../runtime/config.ts";
import { execute } from "../runtime/invoke.ts";
import { Run } from "../runtime/run.ts";
import { requireScope } from "../runtime/scope.ts";
import { STEERED_INPUT, takeSteeringIn } from "../runtime/steering.ts";
import { applyWrites, initialValues } from "../state/apply.ts";
import { toWrites } from "../state/write.ts";
import type { GraphTable } from "../table/graph-table.ts";

/** What became of a steered message. */
export interface SteerResult<Result = Loose> {
  /** Whether the thread had already had a message with this `id`. */
  duplicate: boolean;
  /** The result of the turn that this call started. Undefined if a run took the message, or the thread is paused. */
  turn: Promise<Result | undefined>;
}

/**
 * The messages that `steer` has sent, for a node that is about to call its model and will add them to `messages`. Call
 * it once, before anything else. It gives none in a graph that was called by a tool or by a node's own code.
 */
export function takeSteering<Message = Loose[string]>(): Awaitable<readonly Message[]> {
  return takeSteeringIn(requireScope("takeSteering")) as Awaitable<readonly Message[]>;
}

function cannotSteer(reason: string): GraphValueError {
  return new GraphValueError("INVALID_STEERING", `steer() cannot add this message: ${reason}.`);
}

/**
 * Validates a steered message and converts it as the state would. An invalid one would otherwise stay in the inbox for
 * ever.
 */
async function checkedMessage({ fields, inputFields, requiredInput }: GraphTable, given: unknown): Promise<unknown> {
  if (inputFields.get("messages")?.reducer === undefined)
    throw cannotSteer('the input has no "messages" with a reducer');
  const required = requiredInput.find((key) => key !== "messages");
  if (required !== undefined) throw cannotSteer(`a turn cannot start without ${quote(required)}`);
  const values = initialValues(fields);
  const writes = await toWrites(inputFields, values, [["messages", [given]]], START);
  const [message] = writes.flatMap(({ value }) => value);
  const { type = "human", content } = fieldsOf(message);
  if (type !== "human" && type !== "system")
    throw cannotSteer(`it must be a human or system message, not ${quote(String(type))}`);
  if (content === "") throw cannotSteer("it is empty");
  applyWrites(fields, values, [{ node: START, writes }]);
  return message;
}

/** Adds a message to a thread's inbox, and says whether it is new. A run with `STEERED_INPUT` must follow. */
export async function queueSteering(
  address: Address & { root: GraphTable },
  message: unknown,
  options: SendOptions = {},
): Promise<boolean> {
  const send = senderFor(address, "steer()", STEERING, options);
  return await send(await checkedMessage(address.root, message));
}

/** Start the run outside the caller's context, so that it is not a child of a node or tool that called `steer`. */
function startTurn(graph: ConfiguredGraph, config: RunConfig): { run: Run; turn: Promise<Loose | undefined> } {
  return ambient.run(undefined as never, () => {
    const run = new Run(graph, config);
    return { run, turn: execute(run, STEERED_INPUT).then((result) => run.step?.checkpoint && result) };
  });
}

/** See `CompiledStateGraph.steer`. */
export async function steer(
  graph: ConfiguredGraph,
  config: RunConfig,
  message: unknown,
  options?: SendOptions,
): Promise<SteerResult> {
  checkConfig(graph.table, config);
  const address = receiverOf(graph, config);
  const { checkpointer } = address;
  const duplicate = !(await queueSteering(address, message, options));
  if (checkpointer.serves !== undefined) return { duplicate, turn: Promise.resolve(undefined) };
  const first = startTurn(graph, { ...config, checkpointer, onBusy: "reject" });
  try {
    await first.turn;
    return { duplicate, turn: first.turn };
  } catch (error) {
    if (first.run.ownsThread || !(error instanceof ThreadBusyError)) throw error;
  }
  // The run that has the thread may end, or fail, without looking at the inbox again.
  const { turn } = startTurn(graph, { ...config, checkpointer, onBusy: "wait" });
  turn.catch(() => undefined);
  return { duplicate, turn };
}
