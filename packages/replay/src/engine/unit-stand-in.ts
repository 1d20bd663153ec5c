import { fieldsOf, quote } from "@pawl/base";
import {
  fingerprintOf,
  GraphInterrupt,
  isGraphBubbleUp,
  outlineOf,
  parentUnit,
  type SavedUnit,
  type Scope,
  toInterrupt,
  type UnitSpec,
  type UnitWork,
  unitOfInterrupt,
  unpackResult,
} from "@pawl/graph";
import { isAIMessage, type ToolCall } from "@pawl/messages";
import { compareValues, type Finding } from "../compare/findings.ts";
import { showValue, textDiff } from "../compare/text-diff.ts";
import type { HeldExchange } from "../thread/saved-exchanges.ts";
import { isWithin, type Playback } from "./playback.ts";
import { waitName } from "./wait-stand-in.ts";

const NOUNS: Record<string, string> = { task: "task", tool: "tool", toolCall: "tool", graph: "graph" };

/** A unit as a report names it. */
export const unitName = (kind: string, name: string): string => `the ${NOUNS[kind] ?? kind} ${quote(name)}`;

/** The first error of the unit `id` that has not been thrown again. */
export const savedErrorOf = (playback: Playback, id: string): HeldExchange | undefined =>
  playback.recording.exchanges.find((held) => {
    const { of, unit, error } = held.exchange;
    return unit === id && of !== "model" && of !== "store" && error !== undefined && !playback.used.has(held);
  });

/** A tool call's result without the edited call that may be in front of it. */
function toolResultOf({ result }: SavedUnit): { outcome: unknown; edited?: ToolCall } {
  const saved = result && unpackResult(result);
  if (!Array.isArray(saved) || fieldsOf(saved[0]).type !== "tool_call") return { outcome: saved };
  const [edited, ...answer] = saved;
  return { outcome: fieldsOf(answer[0]).type === "tool" ? answer[0] : answer, edited };
}

/** A thread has only a fingerprint of a tool's arguments, but they are mostly those that the model or a person gave. */
function knownArguments({ attempt }: Playback, call: SavedUnit | undefined, print: string | undefined): unknown {
  const lists = Object.values(fieldsOf(attempt.input)).filter(Array.isArray);
  const asked = lists.flatMap((list) => list.findLast(isAIMessage)?.tool_calls ?? []);
  const candidates = [call && toolResultOf(call).edited, ...asked];
  return candidates.find((one) => one !== undefined && fingerprintOf([one.args]) === print)?.args;
}

function otherArguments(playback: Playback, spec: UnitSpec, saved: Partial<SavedUnit>, call?: SavedUnit): Finding {
  const about = {
    kind: "arguments",
    summary: `It calls ${unitName(spec.kind, spec.name)} with other arguments.`,
  } as const;
  const { args = [] } = spec;
  const known = spec.kind === "tool" ? knownArguments(playback, call, saved.args) : undefined;
  const exact = known === undefined ? known : compareValues({ ...about, name: "args" }, known, args[0], {});
  const outlines = textDiff(`${spec.name}(${saved.label ?? "…"})`, `${spec.name}(${outlineOf(args)})`);
  const now = textDiff("", showValue(args.length === 1 ? args[0] : args));
  return exact ?? { ...about, detail: `${outlines}\nThe thread has only an outline of them. Today they are:\n${now}` };
}

/** Throws the timeout of a unit that `scope` lies within, if one had cut its code off. */
export function throwIfTimedOut(playback: Playback, scope: Scope): void {
  for (let { place } = scope; place !== undefined; place = place.parent.place) {
    const held = place.spec.timeout && savedErrorOf(playback, place.id);
    if (held) playback.rethrow(held);
  }
}

/** Stops at a unit that the thread does not have. */
function unmatched(playback: Playback, scope: Scope, spec: UnitSpec): never {
  throwIfTimedOut(playback, scope);
  const outer = parentUnit(scope.unit);
  const call = playback.log?.units.get(outer);
  if (call?.ranWith !== undefined) playback.stop(otherArguments(playback, spec, { args: call.ranWith }, call));
  const isRival = ({ id, of, name }: SavedUnit): boolean =>
    of === spec.kind && name === spec.name && parentUnit(id) === outer && id !== scope.unit && !playback.used.has(id);
  const rival = playback.units.find(isRival);
  if (rival !== undefined) playback.lacks(otherArguments(playback, spec, rival, call));
  const summary = `It calls ${unitName(spec.kind, spec.name)}, which it did not call here.`;
  playback.lacks({ kind: "call", summary, detail: textDiff("", showValue(spec.args)) });
}

/** Pauses with the interrupts that were open within a unit. */
function pauseAsSaved({ attempt, log }: Playback, id: string): never {
  const open = log?.listPending().filter((interrupt) => isWithin(unitOfInterrupt(interrupt), id)) ?? [];
  for (const interrupt of open) attempt.pause.raise(interrupt);
  throw new GraphInterrupt(open.map(toInterrupt));
}

/** What a tool or task gave, threw or paused with. */
async function savedOutcome(playback: Playback, scope: Scope, spec: UnitSpec): Promise<unknown> {
  const { unit: id, place } = scope;
  // Parallel calls all begin before the first ends, as they did.
  await undefined;
  const failure = savedErrorOf(playback, id);
  if (failure !== undefined) playback.rethrow(failure);
  const own = playback.log?.units.get(id);
  const call = playback.log?.units.get(parentUnit(id));
  const isCallsResult = spec.kind === "tool" && call?.ranWith !== undefined && call.ranWith === place?.args;
  const saved = isCallsResult ? call : own;
  if (saved?.unstorable !== undefined)
    playback.cannot(`The result of ${unitName(spec.kind, spec.name)} was not saved.`);
  if (saved?.result !== undefined) {
    await playback.turnOf(saved);
    scope.keepPushed(saved.pushed);
    return isCallsResult ? toolResultOf(saved).outcome : unpackResult(saved.result);
  }
  if (own !== undefined && !playback.isPartial && playback.recording.ending?.kind === "interrupted") {
    pauseAsSaved(playback, id);
  }
  return unmatched(playback, scope, spec);
}

/** Runs the code of a unit that has no side effect or is named to run, and gives the saved outcome of any other. */
export async function standInForUnit<Result>(
  playback: Playback,
  scope: Scope,
  spec: UnitSpec<Result>,
  work: () => ReturnType<UnitWork<Result>>,
): Promise<Result> {
  const { kind, name, args, label } = spec;
  if (scope.place?.spec !== spec) playback.cannot(`It calls ${unitName(kind, name)} after it has ended.`);
  const id = scope.unit;
  playback.used.add(id);
  const outline = label ?? (args && outlineOf(args));
  playback.trail?.units.push({ id, name: `${kind}:${name}`, args: scope.place.args, label: outline });
  const isEffect = (kind === "tool" || (kind === "task" && spec.saves !== false)) && !spec.runsInReplay;
  const { search } = playback.session;
  const isOnTheWay = search?.passes(playback.attempt.taskId, id) === true;
  if (isEffect && !playback.session.isNamed(name, false) && !(isOnTheWay && search.runsCode)) {
    if (isOnTheWay) search.blockedBy = name;
    playback.stubbed.push(id);
    return (await savedOutcome(playback, scope, spec)) as Result;
  }
  try {
    return await work();
  } catch (error) {
    const failure = kind === "graph" || isGraphBubbleUp(error) ? undefined : savedErrorOf(playback, id);
    if (failure !== undefined) playback.used.add(failure);
    throw error;
  }
}

/** The first call of the saved attempt that today's code has not made. */
export function omittedCall(playback: Playback): Finding | undefined {
  const { used, stubbed } = playback;
  const [model] = playback.unused("model");
  if (model !== undefined) return { kind: "call", summary: "It leaves out a model call that it made.", detail: "" };
  const ranTool = (id: string): boolean => [...used].some((one) => typeof one === "string" && parentUnit(one) === id);
  const omitted = playback.units.find(({ id, of, runsInReplay, result, child, wait, ranWith }) => {
    if (of === "model" || runsInReplay || !(result ?? child ?? wait) || stubbed.some((outer) => isWithin(id, outer)))
      return false;
    return !used.has(id) || (ranWith !== undefined && !ranTool(id));
  });
  if (omitted?.wait) return { kind: "wait", summary: `It no longer waits ${waitName(omitted)}.`, detail: "" };
  if (omitted?.of === "wait") return { kind: "call", summary: "It no longer reads steered messages.", detail: "" };
  return omitted && { kind: "call", summary: `It no longer calls ${unitName(omitted.of, omitted.name)}.`, detail: "" };
}
