import fc from "fast-check";
import { expect, test } from "vitest";
import { foldAll, settle } from "../../apps/viewer/src/model/fold.ts";
import { interruptsOf, statusOf } from "../../apps/viewer/src/model/steps.ts";
import { type Step, type Thread, walkSpans } from "../../apps/viewer/src/model/thread.ts";
import { savedOutcome } from "../../packages/graph/src/index.ts";
import { type TraceEvent, threadTrace, traceListener } from "../../packages/trace/src/index.ts";
import { answering, moves, plans, programOf } from "./random-thread.ts";

const at = (checkpoint_id?: string) => ({ configurable: { thread_id: "t", checkpoint_id } });
const stepsOf = (thread: Thread): Step[] => [...new Set(thread.steps.values())];
const endsOf = (thread: Thread): Step[] => stepsOf(thread).filter(({ children }) => children.length === 0);

/** The tree of steps, each with its state, its status, its open interrupts and how its tasks at any depth ended. */
function shapeOf(thread: Thread): object[] {
  function shape(step: Step): object {
    // An inner task that asks again as it did before an edit or a fork saves nothing.
    const mayRepeat = step.parent?.kind === "update" || step.parent?.kind === "fork";
    const spans = [...walkSpans(step.tasks)]
      .filter(([{ kind, status }, depth]) => kind === "task" && !(mayRepeat && depth > 0 && status === "waiting"))
      .map(([span]) => span);
    const tasks = Object.fromEntries(spans.map(({ id, nodeId, status }) => [id, `${nodeId} ${status}`]));
    const interrupts = interruptsOf(step).map(({ id }) => id);
    const { kind, values, children } = step;
    const status = statusOf(thread, step);
    return { kind, values, status, tasks, interrupts: interrupts.sort(), children: children.map(shape) };
  }
  return thread.roots.map(shape);
}

test("what was heard, what was saved and any mix of them fold to the same steps, forks and statuses", async () => {
  const property = fc.asyncProperty(plans, moves, fc.nat(), async (plan, chosen, mask) => {
    const { graph, checkpointer, run } = programOf(plan);
    const runs: TraceEvent[][] = [];
    const folded = async (recorded: TraceEvent[]) =>
      settle(foldAll((await threadTrace(checkpointer, "t", { recorded })).events));
    let edited = false;
    let thread: Thread;

    async function go(input: unknown, config: object): Promise<void> {
      const events: TraceEvent[] = [];
      runs.push(events);
      const listeners = [traceListener((event) => events.push(event), { continues: true })];
      const outcome = await run(input, { ...config, listeners });
      thread = await folded(runs.flat());
      expect(statusOf(thread, thread.head)).toBe(outcome);
      expect(await savedOutcome(checkpointer, "t")).toBe(outcome === "waiting" ? "paused" : outcome);
    }

    await go({ log: ["in"] }, at());
    for (const { kind, pick } of chosen) {
      const steps = stepsOf(thread).filter(({ checkpointId }) => checkpointId !== undefined);
      const unfinished = endsOf(thread).filter((step) => statusOf(thread, step) !== "done");
      const any = at(steps[pick % steps.length].checkpointId);
      const end = unfinished[pick % unfinished.length];
      if (kind === "edit" || kind === "copy") {
        const update = kind === "edit" ? [{ log: ["edit"] }] : [null, "__copy__"];
        // The engine refuses an edit of which it cannot tell the writer.
        edited = Boolean(await graph.updateState(any, ...update).catch(() => edited));
        thread = await folded(runs.flat());
      } else if (kind === "input") await go({ log: ["more"] }, any);
      else if (kind === "replay") await go(null, any);
      else if (end !== undefined) {
        const forks = endsOf(thread).length;
        const asked = interruptsOf(end).map(({ id }) => id);
        const ids = kind === "answerOne" ? asked.slice(0, 1) : asked;
        const config = { ...at(end.checkpointId), ...(kind === "limited" && { recursionLimit: 1 }) };
        await go(ids.length > 0 ? answering(ids) : null, config);
        expect(endsOf(thread)).toHaveLength(forks);
        const onBranch = (step?: Step): boolean => step !== undefined && (step.id === end.id || onBranch(step.parent));
        if (end.kind !== "open") expect(onBranch(thread.head)).toBe(true);
        expect(interruptsOf(thread.head).filter(({ id }) => ids.includes(id))).toEqual([]);
      }
    }

    const expected = shapeOf(thread);
    if (!edited) expect(shapeOf(settle(foldAll(runs.flat())))).toEqual(expected);
    expect(shapeOf(await folded([]))).toEqual(expected);
    expect(shapeOf(await folded(runs.filter((_, index) => (mask >> index) & 1).flat()))).toEqual(expected);
    // A process that dies has saved more than it has logged. Nothing can complete a run that saved nothing.
    const saved = new Set((await threadTrace(checkpointer, "t")).events.map(({ runId }) => runId));
    const cut = runs.flatMap((events, index) =>
      saved.has(events[0].runId) ? events.slice(0, 1 + ((mask >> index) % events.length)) : events,
    );
    expect(shapeOf(await folded(cut))).toEqual(expected);
  });
  await fc.assert(property, {
    seed: Number(process.env.PAWL_SEED ?? 15),
    numRuns: Number(process.env.PAWL_RUNS ?? 80),
  });
}, 300_000);
