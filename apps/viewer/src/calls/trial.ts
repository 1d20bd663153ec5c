import type { JsonObject } from "@pawl/trace/format";
import type { ModelCall } from "../model/model-calls.ts";
import type { Trial } from "./host.tsx";
import { type Request, textOf } from "./request.ts";

/** A message in the editor: one of the request, known by its place there, or a new one. */
export interface Draft {
  key: number;
  from?: number;
  message: JsonObject;
  text: string;
}

/** The settings that can be edited, with their labels. */
export const SETTINGS = [
  ["temperature", "Temperature"],
  ["topP", "Top P"],
  ["maxTokens", "Most output tokens"],
] as const;

/** What a person has typed. */
export interface Edits {
  drafts: Draft[];
  settings: Record<string, string>;
}

/** A request as the editor first shows it. */
export const editsOf = ({ messages, settings = {} }: Request): Edits => ({
  drafts: messages.map((message, from) => ({ key: from, from, message, text: textOf(message) })),
  settings: Object.fromEntries(SETTINGS.map(([name]) => [name, String(settings[name] ?? "")])),
});

function numberIn(text: string, name: string, label: string): number | null {
  if (text.trim() === "") return null;
  const value = Number(text);
  if (name === "maxTokens" && !(Number.isSafeInteger(value) && value > 0)) {
    throw new Error(`${label} must be a whole number above 0.`);
  }
  if (name === "topP" && !(value >= 0 && value <= 1)) throw new Error(`${label} must be a number from 0 to 1.`);
  if (!(Number.isFinite(value) && value >= 0)) throw new Error(`${label} must be a number, 0 or more.`);
  return value;
}

/** What to ask of the server. Only edits are sent, so that all else reaches the model as it was saved. */
export function trialOf(call: ModelCall, request: Request, { drafts, settings }: Edits, runCode: boolean): Trial {
  if (drafts.length === 0) throw new Error("Keep or add at least one message.");
  const original = editsOf(request).settings;
  const changed = SETTINGS.filter(([name]) => settings[name] !== original[name]);
  return {
    task_id: call.taskId,
    tool_call_id: call.toolCallId,
    digest: call.request?.digest ?? "",
    messages: drafts.map(({ from, message, text }) =>
      from === undefined ? { role: String(message.type), text } : text === textOf(message) ? { from } : { from, text },
    ),
    settings: Object.fromEntries(changed.map(([name, label]) => [name, numberIn(settings[name] ?? "", name, label)])),
    run_code: runCode,
  };
}

/** Why a call cannot be tried again, as far as the page can tell. */
export function whyNotTried(call: ModelCall, request: Request, hasServer: boolean): string | undefined {
  if (!hasServer) return "Trying a call again needs a server that runs this graph.";
  if (!request.kept) return "This call cannot be tried again, as its whole request was not kept.";
  if (call.request?.direct) return "To try this call again, wrap its LangChain client in chatModel.";
  return call.span.status === "running" ? "This call can be tried again once it has ended." : undefined;
}
