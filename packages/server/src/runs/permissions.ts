import { isPlainObject } from "@pawl/base";
import { END } from "@pawl/graph";
import type { Backend } from "../backend/backend.ts";
import { RequestError } from "../protocol/errors.ts";
import type { JsonObject } from "../protocol/json.ts";
import type { RunRequest } from "../protocol/run-request.ts";
import type { User } from "../settings/options.ts";
import type { ServedGraph } from "../settings/served-graph.ts";

/** A permission to bypass the guards that a graph's author set. `auth` grants them in `permissions`. */
export type Permission =
  | "runs:goto"
  | "runs:skip_breakpoints"
  | "state:write"
  | "threads:debug"
  | "threads:replay"
  | "signals:send"
  | `signals:send:${string}`;

/** Without `auth` there is no user, and whoever can reach the server is its operator. */
export const hasPermission = (user: User | undefined, permission: Permission): boolean =>
  user === undefined || (Array.isArray(user.permissions) && user.permissions.includes(permission));

/** Throws unless the user has the permission. `act` is the subject of the error's sentence. */
export function requirePermission(user: User | undefined, permission: Permission, act: string): void {
  if (hasPermission(user, permission)) return;
  const message = `${act} needs the permission "${permission}", which the server's auth has not granted to this user.`;
  throw new RequestError(403, "PERMISSION_DENIED", message);
}

const isEmpty = (update: unknown): boolean =>
  update === undefined || update === null || (typeof update === "object" && Object.keys(update).length === 0);

/** Whether a request's breakpoints, which replace the graph's own, leave out one of those. */
function dropsBreakpoint(own: "*" | readonly string[] | undefined, asked: "*" | string[] | undefined): boolean {
  if (own === undefined || asked === undefined || asked === "*") return false;
  return own === "*" || own.some((node) => !asked.includes(node));
}

type Asked = Partial<Pick<RunRequest, "input" | "command" | "interrupt_before" | "interrupt_after">>;

/** Refuses the stream mode that shows prompts and errors, unless the user may read those. */
export function checkModesAllowed(user: User | undefined, modes: RunRequest["stream_mode"] | undefined): void {
  if (modes?.includes("trace")) requirePermission(user, "threads:debug", "Reading a trace");
}

/** Refuses a command that does more than answer or end a thread, unless the user may. */
export function checkCommandAllowed(user: User | undefined, command: Asked["command"]): void {
  if (command?.goto?.some((target) => target !== END)) requirePermission(user, "runs:goto", "A command's goto");
  if (!isEmpty(command?.update)) requirePermission(user, "state:write", "A command's update");
}

/** Refuses a run that does more than send input, answer or continue, unless the user may. */
export async function checkRunAllowed(
  user: User | undefined,
  graphOf: () => Promise<ServedGraph>,
  asked: Asked,
): Promise<void> {
  const { input, command, interrupt_before: before, interrupt_after: after } = asked;
  checkCommandAllowed(user, command);
  const overwrites = (value: unknown): boolean => isPlainObject(value) && "__overwrite__" in value;
  if (isPlainObject(input) && Object.values(input).some(overwrites)) {
    requirePermission(user, "state:write", "Input that passes a reducer by");
  }
  if (user === undefined || (before ?? after) === undefined) return;
  const graph = await graphOf();
  if (dropsBreakpoint(graph.interruptBefore, before) || dropsBreakpoint(graph.interruptAfter, after)) {
    requirePermission(user, "runs:skip_breakpoints", "Leaving out one of the graph's breakpoints");
  }
}

/** Refuses an update that does more than end a thread or copy a checkpoint, unless the user may. */
export function checkUpdateAllowed(
  user: User | undefined,
  values: unknown,
  asNode: string | undefined,
  namespace?: string,
): void {
  // An update as a node stands in for that node, also if it is empty.
  const skipsNode = asNode !== undefined && asNode !== END && asNode !== "__copy__";
  if (skipsNode || !(values === undefined || values === null)) requirePermission(user, "state:write", "A state update");
  // Its caller would go on as if it had run to its end.
  if (asNode === END && namespace) requirePermission(user, "state:write", "Ending a subgraph");
}

/**
 * Refuses to change the graph that a thread's metadata names, unless the user may. Another graph's input and nodes could
 * write the keys that this one guards.
 */
export function checkGraphKept(
  { settings }: Backend,
  user: User | undefined,
  { graph_id: current }: JsonObject,
  { graph_id: asked = current }: JsonObject = {},
): void {
  if (asked === current || !settings.graphs.has(current as string)) return;
  requirePermission(user, "state:write", `Using another graph on a thread of ${JSON.stringify(current)}`);
}

/** A signal reports an outside event, such as a payment, so a thread's owner needs a permission to send one. */
export function checkSignalAllowed(user: User | undefined, name: string): void {
  if (!hasPermission(user, "signals:send")) requirePermission(user, `signals:send:${name}`, "Sending this signal");
}

/** Refuses to steer with anything but a human message, unless the user may. */
export function checkSteeringAllowed(user: User | undefined, isHuman: boolean): void {
  if (!isHuman) requirePermission(user, "state:write", "Steering with a message that is not a human's");
}
