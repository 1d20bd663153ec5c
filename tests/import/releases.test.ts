import * as pawl from "pawl";
import { expect, test } from "vitest";
import { copyOf } from "../formats/copy.ts";
import { ours, runImport } from "./databases.ts";
import { on, openIn } from "./observe.ts";
import { IN_RELEASES, PROGRAMS, withBreakpoint } from "./programs.ts";

/** Answers a thread's interrupts in turn, from the `first`th answer to the `last`th or to its end. */
async function answer(graph, config, first: number, last = Number.POSITIVE_INFINITY) {
  for (let nth = first; ; nth++) {
    const state = await graph.getState(config);
    const [open] = openIn(state);
    if (open === undefined || nth > last) return state.values;
    await graph.invoke(new pawl.Command({ resume: { [open.id]: `answer ${nth}` } }), config);
  }
}

test("threads of older releases of LangGraph.js end as they would have, and one that 0.2 left waiting is listed", async () => {
  const url = await copyOf("../import/releases.db");
  const [waiting, ...readable] = IN_RELEASES;
  const graphs = [PROGRAMS[waiting[1]].build(pawl, [], {})];
  expect((await runImport(url, url, { skipFailed: true, graphs })).failures).toEqual([
    { subject: `thread "${waiting.join(" ")}"`, reason: expect.stringContaining("early release of LangGraph.js 0.2") },
  ]);
  const { saver } = ours(url);
  for (const [release, name, answers] of readable) {
    const { build, turns } = PROGRAMS[name];
    const config = on(`${release} ${name} ${answers}`);
    const [expectedRan, ran] = [[], []];
    const fresh = build(pawl, expectedRan, { checkpointer: new pawl.MemorySaver() });
    await fresh.invoke(turns[0], config);
    await answer(fresh, config, 1, answers);
    expectedRan.length = 0;
    const moved = build(pawl, ran, { checkpointer: saver });
    const thread = config.configurable.thread_id;
    expect(await answer(moved, config, answers + 1), thread).toEqual(await answer(fresh, config, answers + 1));
    expect(ran, thread).toEqual(expectedRan);
  }
});

test("a thread that an early 0.2 left at a breakpoint is listed, and only its graph tells it from one that has ended", async () => {
  const url = await copyOf("../import/breakpoints.db");
  const failuresWith = async (graphs) =>
    (await runImport(url, url, { skipFailed: true, graphs })).failures.map(
      ({ subject, reason }) => `${subject} ${reason}`,
    );
  expect(await failuresWith([])).toEqual(Array(4).fill(expect.stringContaining("--graph")));
  expect((await failuresWith([withBreakpoint(pawl, false)])).sort()).toEqual([
    expect.stringMatching(/"waiting false" It is waiting/),
    expect.stringMatching(/"waiting true" It is waiting/),
  ]);
  const { saver } = ours(url);
  for (const id of ["ended false", "ended true"]) {
    const { values, next } = await withBreakpoint(pawl, false, { checkpointer: saver }).getState(on(id));
    expect([values, next]).toEqual([{ log: ["draft", "send"] }, []]);
  }
});
