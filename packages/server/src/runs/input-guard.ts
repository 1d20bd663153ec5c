import { fieldsOf, isPlainObject, PawlError } from "@pawl/base";
import { ENTRYPOINT_KEYS, type InputFilter, internalsOf } from "@pawl/graph";
import {
  addMessages,
  type BaseMessage,
  coerceMessages,
  isAIMessage,
  isBaseMessage,
  isHumanMessage,
  isRemoveMessage,
  isSystemMessage,
  isToolMessage,
  latestToolTurn,
  type Messages,
} from "@pawl/messages";
import type { Backend } from "../backend/backend.ts";
import type { User } from "../settings/options.ts";
import type { ServedGraph } from "../settings/served-graph.ts";
import type { NewRun } from "../tables/runs.ts";
import { targetState } from "./bind-resume.ts";
import { hasPermission, requirePermission } from "./permissions.ts";

// Valid input could still bypass a graph's guards: the messages reducer replaces and removes by id, and a swarm starts
// at the agent that this key names.
const ACTIVE_AGENT = "activeAgent";

const ASKING = "Asking for a tool call in the model's place";

const INSTRUCTING = "Adding a system message";

/** Which of the messages that were sent are to be added, or else what only `state:write` allows. */
type Verdict = { kept: boolean[] } | { refused: string };

/** `finished` says that the graph itself ended the history there, and so left its open tool calls to the client. */
function judge(sent: readonly BaseMessage[], saved: readonly BaseMessage[], finished: boolean): Verdict {
  if (sent.some(isRemoveMessage)) return { refused: "Removing a message" };
  const known = new Map(saved.flatMap((message) => (message.id === undefined ? [] : [[message.id, message]])));
  const savedAs = ({ id }: BaseMessage): BaseMessage | undefined => (id === undefined ? undefined : known.get(id));
  const answerable = new Set(finished ? latestToolTurn(saved)?.open.map(({ call }) => call.id) : []);
  // Before a new message, front ends resend their copy of the history, including cut-off replies and their own results
  // for open calls. In that part, messages that would be refused are dropped instead.
  const newTurn = sent.findLastIndex((message) => isHumanMessage(message) && savedAs(message) === undefined);
  const answered = new Set(sent.filter(isToolMessage).map((result) => result.tool_call_id));
  const kept: boolean[] = [];
  for (const [place, message] of sent.entries()) {
    const original = savedAs(message);
    const calls = original === undefined && isAIMessage(message) ? (message.tool_calls ?? []) : [];
    let refused: string | undefined;
    if (original !== undefined) {
      if (original.type !== message.type || original.text !== message.text) refused = "Changing a saved message";
    } else if (isSystemMessage(message)) refused = INSTRUCTING;
    else if (isToolMessage(message) && !answerable.delete(message.tool_call_id)) {
      refused = "Giving the result of a tool call that the graph has not left open";
    } else if (calls.some(({ id = "" }) => !answered.has(id))) refused = ASKING;
    else for (const { id } of calls) answerable.add(id);
    if (refused !== undefined && place > newTurn) return { refused };
    kept.push(original === undefined && refused === undefined);
  }
  // Messages that share an id replace each other, which may leave a call open after all.
  const added = sent.filter((_, place) => kept[place]);
  return latestToolTurn(addMessages([], added))?.open.length ? { refused: ASKING } : { kept };
}

const changesAgent = (given: unknown, saved: unknown): boolean => (given ?? null) !== (saved ?? null);

const messagesIn = (value: unknown): BaseMessage[] => (Array.isArray(value) ? value.filter(isBaseMessage) : []);

/** None if the value is something else, which the key's reducer or schema then deals with. */
function asMessages(given: unknown): BaseMessage[] {
  try {
    return coerceMessages(given as Messages);
  } catch (error) {
    if (error instanceof PawlError) return [];
    throw error;
  }
}

/** For messages that pass through no reducer: removes the system messages that the graph itself has not saved there. */
function withoutInstructions(user: User | undefined, given: unknown, saved: unknown): unknown {
  const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value]);
  const read = (value: unknown): (BaseMessage | undefined)[] => listOf(value).map((item) => asMessages([item])[0]);
  const known = new Set(
    read(saved)
      .filter(isSystemMessage)
      .map(({ text }) => text),
  );
  const sent = read(given);
  const added = sent.map((message) => isSystemMessage(message) && !known.has(message.text));
  if (!added.includes(true)) return given;
  if (added.lastIndexOf(true) > sent.findLastIndex(isHumanMessage)) requirePermission(user, "state:write", INSTRUCTING);
  return listOf(given).filter((_, place) => !added[place]);
}

/** An entrypoint has no schema that says where its messages are. They are its input, or the `messages` of that. */
function entrypointInput(user: User | undefined, given: unknown): unknown {
  if (!isPlainObject(given) || !("messages" in given)) return withoutInstructions(user, given, []);
  return { ...given, messages: withoutInstructions(user, given.messages, []) };
}

/** Keeps a user's input from adding system messages, or changing saved messages or a swarm's agent. It sees the thread as it is when the run's turn has come. */
export function inputFilter(user: User | undefined): InputFilter | undefined {
  if (hasPermission(user, "state:write")) return undefined;
  return (given, { key, reducer, value, finished }) => {
    if (key === ACTIVE_AGENT && changesAgent(given, value))
      requirePermission(user, "state:write", `Setting ${ACTIVE_AGENT}`);
    if (key === ENTRYPOINT_KEYS.input) return entrypointInput(user, given);
    if (key === "messages" && reducer === undefined) return withoutInstructions(user, given, value);
    const saved = messagesIn(value);
    if (reducer === undefined || (reducer.diff === undefined && key !== "messages" && saved.length === 0)) return given;
    const verdict = judge(asMessages(given), saved, finished);
    if ("refused" in verdict) return requirePermission(user, "state:write", verdict.refused);
    if (!verdict.kept.includes(false)) return given;
    return (Array.isArray(given) ? given : [given]).filter((_, place) => verdict.kept[place]);
  };
}

/** Refuses at once what `inputFilter` would refuse if the run started now. */
export async function checkInputAllowed(
  backend: Backend,
  run: NewRun,
  graphOf: () => Promise<ServedGraph>,
): Promise<void> {
  const { user, threadId, request } = run;
  const filter = inputFilter(user);
  if (filter === undefined || !isPlainObject(request.input) || request.checkpoint_ns) return;
  const doubtful = Object.entries(request.input)
    .map(([key, given]) => ({ key, given, sent: asMessages(given) }))
    .filter(
      ({ key, sent }) =>
        key === ACTIVE_AGENT || sent.some((message) => message.id !== undefined || !isHumanMessage(message)),
    );
  if (doubtful.length === 0) return;
  const state = (await backend.directory.get(threadId, user?.identity)) && (await targetState(backend, run));
  const finished = state?.next.length === 0 && state.metadata?.source === "loop";
  for (const { key, given, sent } of doubtful) {
    const value = fieldsOf(state?.values)[key];
    // A graph's function is called only if its answer matters.
    if (key === ACTIVE_AGENT ? !changesAgent(given, value) : "kept" in judge(sent, messagesIn(value), finished))
      continue;
    const field = internalsOf(await graphOf()).table.inputFields.get(key);
    if (field !== undefined) filter(given, { key, value, finished, reducer: field.reducer });
  }
}
