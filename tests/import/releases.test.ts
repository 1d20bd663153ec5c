import * as pawl from "pawl";
import { expect, test } from "vitest";
import { copyOf } from "../formats/copy.ts";
import { ours, runImport } from "./databases.ts";
import { on, openIn } from "./observe.ts";
import { IN_RELEASES, PROGRAMS } from "./programs.ts";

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
  expect((await runImport(url, url, { skipFailed: true })).failures).toEqual([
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
