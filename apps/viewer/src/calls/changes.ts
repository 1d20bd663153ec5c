import { diff, type JsonObject } from "@pawl/trace/format";
import { diffArrays } from "diff";
import { plural } from "../ui/format.ts";
import { preview } from "../values/json.ts";
import type { Request } from "./request.ts";

/** An item of a request, compared with the previous call. A "dropped" item was sent only in that call. */
export interface Compared {
  item: JsonObject;
  change?: "new" | "changed" | "dropped";
  /** For a changed item, its previous value. */
  was?: JsonObject;
}

/** A request with what changed since the call before. */
export interface Changes {
  messages: Compared[];
  tools: Compared[];
  /** The changes in a few words each. */
  summary: string[];
}

/** What a message says. It may be spelled out in one request and in the state for the next, with more fields there. */
const keyOf = ({ type, content, name, tool_call_id, tool_calls }: JsonObject): string =>
  JSON.stringify([type, content, name, tool_call_id, tool_calls]);

/** Whether a removed message and the one added in its place are two versions of one message. */
const succeeds = (was: JsonObject, now: JsonObject): boolean =>
  was.type === now.type && was.tool_call_id === now.tool_call_id && (was.id ?? now.id) === (now.id ?? was.id);

function compareMessages(before: JsonObject[], after: JsonObject[]): Compared[] {
  const rows: Compared[] = [];
  let [then, now] = [0, 0];
  let dropped: Compared[] = [];
  for (const { added, removed, count } of diffArrays(before.map(keyOf), after.map(keyOf))) {
    const items = removed ? before.slice(then, then + count) : after.slice(now, now + count);
    if (!added) then += count;
    if (!removed) now += count;
    if (!added) dropped = [];
    for (const item of items) {
      const row: Compared = { item, change: removed ? "dropped" : added ? "new" : undefined };
      const earlier = added && dropped[0] && succeeds(dropped[0].item, item) ? dropped.shift() : undefined;
      if (earlier !== undefined) Object.assign(earlier, { item, change: "changed", was: earlier.item });
      else rows.push(row);
      if (removed) dropped.push(row);
      else if (earlier === undefined) dropped = [];
    }
  }
  return rows;
}

function compareTools(before: JsonObject[], after: JsonObject[]): Compared[] {
  const rows = after.map((item): Compared => {
    const was = before.find(({ name }) => name === item.name);
    if (was === undefined) return { item, change: "new" };
    return diff(was, item).length === 0 ? { item } : { item, change: "changed", was };
  });
  const gone = before.filter(({ name }) => !after.some((tool) => tool.name === name));
  return [...rows, ...gone.map((item): Compared => ({ item, change: "dropped" }))];
}

function counted(rows: Compared[], noun: string): string[] {
  const verbs = { new: "added", changed: "changed", dropped: "dropped" };
  return Object.entries(verbs).flatMap(([kind, verb]) => {
    const { length } = rows.filter(({ change }) => change === kind);
    return length === 0 ? [] : `${plural(length, noun)} ${verb}`;
  });
}

function settingChanges(before: JsonObject, after: JsonObject): string[] {
  const shown = (value: unknown): string => (value === undefined ? "not set" : preview(value));
  return [...new Set([...Object.keys(before), ...Object.keys(after)])]
    .filter((name) => diff(before[name], after[name]).length > 0)
    .map((name) => `${name}: ${shown(before[name])} → ${shown(after[name])}`);
}

/** Compares a request with the one before. Without one, nothing is marked. */
export function changesOf(request: Request, before: Request | undefined): Changes {
  const messages = compareMessages((before ?? request).messages, request.messages);
  const tools = compareTools((before ?? request).tools ?? [], request.tools ?? []);
  const isSystem = ({ item }: Compared): boolean => item.type === "system";
  const summary = [
    ...(messages.some((row) => isSystem(row) && row.change) ? ["System prompt changed"] : []),
    ...counted(
      messages.filter((row) => !isSystem(row)),
      "message",
    ),
    ...counted(tools, "tool"),
    ...settingChanges((before ?? request).settings ?? {}, request.settings ?? {}),
  ];
  return { messages, tools, summary };
}
