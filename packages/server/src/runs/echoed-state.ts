import { fieldsOf } from "@pawl/base";
import { readState, type StateSnapshot } from "@pawl/graph";
import type { Backend } from "../backend/backend.ts";
import { addressOf } from "../backend/thread-state.ts";
import { RequestError } from "../protocol/errors.ts";
import type { RunBody } from "../protocol/run-body.ts";
import type { RunOrder } from "./start.ts";

const idsOf = (state: unknown): unknown[] => [fieldsOf(state).messages].flat().map((message) => fieldsOf(message).id);

/** A client has seen the messages of paused subgraphs too. */
const idsWithin = ({ values, tasks }: StateSnapshot): unknown[] => [
  ...idsOf(values),
  ...tasks.flatMap(({ state }) => (state && "values" in state ? idsWithin(state) : [])),
];

/**
 * AG-UI's LangGraph adapter sends its copy of the state as `input` with every answer. That copy is dropped, unless it
 * has a message that the thread lacks, which would be lost.
 */
export async function withoutEchoedState(backend: Backend, order: RunOrder, graphId: string): Promise<RunBody> {
  const { threadId, user, body } = order;
  if (body.input == null || body.command?.resume === undefined) return body;
  const thread = threadId === undefined ? undefined : await backend.directory.get(threadId, user?.identity);
  const saved = new Set(thread && idsWithin(await readState(addressOf(backend, thread.id, graphId), true)));
  if (idsOf(body.input).every((id) => id !== undefined && saved.has(id))) return { ...body, input: undefined };
  throw new RequestError(422, "INVALID_REQUEST", "Give either input or command, not both.");
}
