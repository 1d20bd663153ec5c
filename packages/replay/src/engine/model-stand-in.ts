import { toJsonText, yieldToHost } from "@pawl/base";
import { type Scope, WITHHELD } from "@pawl/graph";
import { type AIMessage, copyMessage } from "@pawl/messages";
import { chatModel, readReply, readRequest, type SavedRequest, type SentCall, sendAgain } from "@pawl/models";
import { compareRequests, type Finding } from "../compare/findings.ts";
import { findMismatch } from "../compare/mismatch.ts";
import { showValue, textDiff } from "../compare/text-diff.ts";
import type { HeldExchange } from "../thread/saved-exchanges.ts";
import type { Playback } from "./playback.ts";
import { outsideSandbox } from "./sandbox.ts";

/** What a reply does, whatever its wording: its tool calls in any order, or its structured answer. */
function behaviourOf(reply: AIMessage, { options }: SentCall): unknown {
  const calls = (reply.tool_calls ?? []).map(({ name, args }) => ({ name, args }));
  if (calls.length > 0 || options.responseFormat === undefined) {
    return calls.sort((a, b) => toJsonText(a).localeCompare(toJsonText(b)));
  }
  try {
    return { answer: JSON.parse(reply.text) };
  } catch {
    return { answer: reply.text };
  }
}

function changedReply(saved: AIMessage, live: AIMessage): Finding {
  const [before, now] = [saved, live].map(({ tool_calls = [] }) =>
    [...new Set(tool_calls.map(({ name }) => JSON.stringify(name)))].sort().join(", "),
  );
  let summary = `The model ${now ? `calls ${now}` : "answers"}, where it ${before ? `called ${before}` : "answered"}.`;
  if (before === now)
    summary = now ? `The model calls ${now} with other arguments.` : "The model gives another answer.";
  return { kind: "reply", summary, detail: textDiff(showValue(saved), showValue(live)) };
}

/** Calls the live model. Its reply gets the saved tool calls, so that their results can be found in the thread. */
async function liveReply(playback: Playback, call: SentCall, saved: AIMessage): Promise<AIMessage> {
  const { model, sameReply } = playback.session.options;
  const { live, same } = await outsideSandbox(async () => {
    const reply = await sendAgain(call, model === true ? undefined : chatModel(model as never));
    const byDefault = (): boolean => !findMismatch(behaviourOf(saved, call), behaviourOf(reply, call), {});
    return { live: reply, same: sameReply ? await sameReply(saved, reply) : byDefault() };
  }).catch(playback.session.fail);
  if (!same) playback.stop(changedReply(saved, live));
  playback.isLive = true;
  const hasCalls = [saved, live].some(({ tool_calls }) => tool_calls?.length);
  return hasCalls ? saved : copyMessage(live, { id: saved.id as string });
}

/**
 * Whether two calls from different units of a node may be the same call, with middleware added or removed around it.
 */
function isAlike(saved: SavedRequest, today: SavedRequest): boolean {
  const isOffered = saved.tools.some(({ name }) => today.tools.some((tool) => tool.name === name));
  return isOffered || [0, -1].some((end) => !findMismatch(saved.messages.at(end), today.messages.at(end), {}));
}

/** The saved reply to a model call. It notes how the request differs from the saved one. */
export async function standInForModel(playback: Playback, scope: Scope, call: SentCall): Promise<AIMessage> {
  const { session, hidden, attempt, tolerance } = playback;
  if (playback.stopped) playback.stop();
  const state = attempt.step.checkpoint?.values ?? {};
  const reveal = (json: string): string => hidden.reveal(json);
  const texts = call.pack(state, hidden.hide);
  const today = readRequest(texts, state, reveal);
  const requestOf = (held: HeldExchange): SavedRequest => readRequest(held.exchange.request ?? [], held.state, reveal);
  const compare = (held: HeldExchange): Finding | undefined => compareRequests(requestOf(held), today, tolerance);

  let held = playback.unused("model").find((one) => compare(one) === undefined);
  let finding: Finding | undefined;
  if (held === undefined) {
    // Yield, so that parallel calls with unchanged requests match their saved replies first.
    await yieldToHost();
    const left = playback.unused("model");
    held =
      left.find(({ exchange }) => exchange.unit === scope.unit) ?? left.find((one) => isAlike(requestOf(one), today));
    finding = held && compare(held);
  }
  if (held === undefined) {
    if (attempt.task.trigger === "input") playback.cannot("Its router calls a model, and a thread does not save that.");
    const detail = textDiff("", showValue(call.messages.at(-1)));
    playback.lacks({ kind: "call", summary: "It makes a model call that it did not make.", detail });
  }
  if (session.search?.isTarget(held)) {
    session.search.found = { call, texts, hidden };
    playback.stop();
  }
  playback.used.add(held);
  playback.trail?.requests.push({ exchange: held.exchange, texts, same: finding === undefined });
  session.modelCalls++;
  if (held.exchange.request?.[0]?.includes(WITHHELD)) {
    session.skip(
      playback.path,
      "The text of a request was not saved, as the run had savePrompts: false, or too many values in its context.",
    );
  }
  const isLive = session.options.model !== undefined;
  if (!isLive) playback.find(finding);
  if (held.exchange.error !== undefined) playback.rethrow(held);
  const saved = readReply(held.exchange, held.result, playback.reveal);
  if (saved === undefined) playback.cannot("The thread no longer has a model's reply.");
  return isLive ? liveReply(playback, call, saved) : saved;
}
