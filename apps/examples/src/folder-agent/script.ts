import { type BaseMessage, isHumanMessage, isToolMessage } from "pawl";
import type { ScriptedReply } from "pawl/testing";
import { count, shorten } from "../wording.ts";
import type { Excerpt, FileList, Matches } from "./tools.ts";

const call = (name: string, args: Record<string, unknown>) => ({ name, args });

function answer(text: string, list: FileList, matches: Matches, excerpt: Excerpt | undefined): string {
  const searched = `Of ${list.truncated ? "the first " : ""}${count(list.total, "file")}`;
  const [top] = matches.files;
  if (!top || !excerpt) return `${searched}, none mentions "${text}".`;
  return (
    `${searched}, "${text}" is in ${matches.total}. ${top.path} mentions it most, on ${top.matchingLines} of its ` +
    `${count(excerpt.totalLines, "line")}. The first is line ${top.firstLine}: ${shorten(excerpt.lines.join("").trim(), 120)}`
  );
}

/**
 * The script that stands in for a model. It understands one kind of question: where the words in double quotes (or
 * else the whole message) are mentioned. Each reply is worked out from the tool results so far.
 */
export function findMentions(messages: BaseMessage[]): ScriptedReply {
  const turn = messages.slice(messages.findLastIndex(isHumanMessage));
  const question = turn[0]?.text ?? "";
  const text = question.match(/"(.+)"/)?.[1] ?? question;
  const results = turn.filter(isToolMessage);
  const failure = results.find(({ status }) => status === "error");
  if (failure) return `I could not answer, because ${failure.name} failed. ${failure.text}`;

  const resultOf = <Result>(tool: string): Result | undefined =>
    results.filter(({ name }) => name === tool).map((message) => JSON.parse(message.text))[0];
  const list = resultOf<FileList>("list_files");
  const matches = resultOf<Matches>("search_files");
  if (!list || !matches) return { tool_calls: [call("list_files", {}), call("search_files", { text })] };

  const [top] = matches.files;
  const excerpt = resultOf<Excerpt>("read_file");
  if (top && !excerpt) return { tool_calls: [call("read_file", { path: top.path, from: top.firstLine, limit: 1 })] };

  const found = answer(text, list, matches, excerpt);
  if (results.some(({ name }) => name === "save_note")) return found;
  return { tool_calls: [call("save_note", { title: shorten(text, 80), text: found })] };
}
