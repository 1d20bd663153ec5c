import {
  checkOptions,
  describeIssues,
  fromJsonSchema,
  GraphValueError,
  newId,
  now,
  parseJsonValue,
  quote,
  toJsonValue,
} from "@pawl/base";
import type { Checkpointer } from "../checkpoint/checkpointer.ts";
import { type Inbox, STEERING } from "../checkpoint/inbox.ts";
import { refuseInReplay } from "../runtime/accessors.ts";
import type { ConfiguredGraph, RunConfig } from "../runtime/config.ts";
import { responseSchemasIn } from "../runtime/response-schemas.ts";
import { currentScope } from "../runtime/scope.ts";
import { freezeValue, thaw } from "../state/freeze.ts";
import { type Address, addressOf, readState } from "./read-state.ts";

const MAX_NAME_LENGTH = 256;

/** Options of `sendSignal` and `steer`. */
export interface SendOptions {
  /** Makes sending safe to repeat: the thread takes one signal of this name, or one message, for each id. */
  id?: string | undefined;
}

function checkText(subject: string, text: unknown): void {
  if (typeof text === "string" && text.length > 0 && text.length <= MAX_NAME_LENGTH) return;
  throw new GraphValueError("INVALID_SIGNAL", `${subject} must be text of 1 to ${MAX_NAME_LENGTH} characters.`);
}

/** Refuses what cannot name a signal. */
export function checkSignalName(name: string): void {
  checkText("A signal's name", name);
  if (name === STEERING) throw new GraphValueError("INVALID_SIGNAL", `The name ${quote(name)} is reserved.`);
}

/** The inbox of a checkpointer, for a `caller` that needs one. */
export function inboxOf(checkpointer: Checkpointer | undefined, caller: string): Inbox {
  if (checkpointer?.inbox !== undefined) return checkpointer.inbox;
  const advice = checkpointer
    ? "This checkpointer has no inbox; Pawl's own do."
    : "Compile the graph with a checkpointer.";
  throw new GraphValueError("MISSING_CHECKPOINTER", `${caller} needs a thread with an inbox. ${advice}`);
}

/** The thread to send to. In a node on a server, the threads of a served graph are the server's, whatever it was compiled with. */
export function receiverOf(graph: ConfiguredGraph, config: RunConfig): ReturnType<typeof addressOf> {
  const checkpointer = currentScope()?.attempt.run.thread?.checkpointer;
  const isServed = config.checkpointer === undefined && checkpointer?.serves?.(graph.table);
  return addressOf(graph, isServed ? { ...config, checkpointer } : config);
}

/** Validates the arguments of `caller`, and returns a function that adds a payload to the thread's inbox. */
export function senderFor(
  { checkpointer, threadId, ns, checkpointId }: Address,
  caller: string,
  name: string,
  options: SendOptions,
): (payload: unknown) => Promise<boolean> {
  refuseInReplay(caller);
  checkOptions(options, ["id"], caller);
  const { id } = options;
  if (id !== undefined) checkText("An id", id);
  if (ns !== "" || checkpointId !== undefined) {
    const message = `${caller} reaches a whole thread. Give it a config with a thread_id, and no checkpoint_id or checkpoint_ns.`;
    throw new GraphValueError("INVALID_OPTION", message);
  }
  const inbox = inboxOf(checkpointer, caller);
  return (payload) => inbox.add(threadId, { key: newId(), name, id, payload: freezeValue(payload), sentAt: now() });
}

/**
 * For a wait that began in another process, only its JSON Schema is available. The wait validates the payload again
 * itself.
 */
async function checkPayload(address: Address, name: string, payload: unknown): Promise<void> {
  const { waiting } = await readState(address, false);
  const wait = waiting?.waits.find(({ signal }) => signal === name);
  const own = wait && address.root && responseSchemasIn(address.root).get(wait.id);
  const schema = own ?? (wait?.schema && fromJsonSchema(wait.schema));
  const issues = schema && (await parseJsonValue(schema, own ? thaw(payload) : toJsonValue(payload))).issues;
  if (!issues) return;
  const message = `The payload of signal ${quote(name)} is invalid: ${describeIssues(issues)}. It was not sent.`;
  throw new GraphValueError("INVALID_SIGNAL", message);
}

/** See `CompiledStateGraph.sendSignal`. */
export async function sendSignal(
  address: Address,
  name: string,
  payload: unknown,
  options: SendOptions = {},
): Promise<{ duplicate: boolean }> {
  checkSignalName(name);
  const send = senderFor(address, "sendSignal()", name, options);
  // Send null for no payload, because `waitFor` returns undefined on a timeout.
  const given = freezeValue(payload ?? null);
  await checkPayload(address, name, given);
  return { duplicate: !(await send(given)) };
}
