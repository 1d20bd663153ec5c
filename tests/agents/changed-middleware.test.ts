import { type AnyMiddleware, Command, createAgent, interrupt, MemorySaver, task, tokenLimitMiddleware } from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, test } from "vitest";
import { hi, thread } from "./desk.ts";

const PLACES = ["beforeAgent", "beforeModel", "wrapModelCall", "afterModel", "afterAgent"] as const;
type Place = (typeof PLACES)[number];

const OTHERS: Record<string, AnyMiddleware> = {
  beforeAgent: { name: "other", beforeAgent: () => undefined },
  beforeModel: { name: "other", beforeModel: () => undefined },
  wrapModelCall: { name: "other", wrapModelCall: (request, handler) => handler({ ...request, systemPrompt: "New." }) },
  "wrapModelCall with state": tokenLimitMiddleware({ runLimit: 1000 }),
  afterModel: { name: "other", afterModel: () => undefined },
  afterAgent: { name: "other", afterAgent: () => undefined },
};

/** A middleware that runs a task, and then shows a person the latest message. */
function asker(place: Place, log: string[]): AnyMiddleware {
  async function ask(shown: string): Promise<void> {
    await task("charge", () => log.push("charged"))();
    log.push(`${shown}: ${interrupt(shown)}`);
  }
  if (place !== "wrapModelCall") {
    return {
      name: "asker",
      [place]: ({ messages }: { messages: { text: string }[] }) => ask(messages.at(-1)?.text ?? ""),
    };
  }
  return {
    name: "asker",
    async wrapModelCall(request, handler) {
      const reply = await handler(request);
      await ask(reply.text);
      return reply;
    },
  };
}

const cases = PLACES.flatMap((place) =>
  Object.keys(OTHERS).flatMap((other) => ["added", "removed"].map((change) => ({ place, other, change }))),
);

test.each(cases)(
  "a thread that waits in $place goes on when another $other is $change",
  async ({ place, other, change }) => {
    for (const position of [0, 1]) {
      const log: string[] = [];
      const options = { model: scriptedModel(["first", "second"]), checkpointer: new MemorySaver() };
      const alone = [asker(place, log)];
      const both = alone.toSpliced(position, 0, OTHERS[other] as AnyMiddleware);
      const [before, after] = change === "added" ? [alone, both] : [both, alone];
      const paused = await createAgent({ ...options, middleware: before }).invoke(hi, thread);
      const state = await createAgent({ ...options, middleware: after }).invoke(new Command({ resume: "yes" }), thread);
      expect([log, state.__interrupt__]).toEqual([["charged", `${paused.__interrupt__?.[0]?.value}: yes`], undefined]);
      expect(state.messages.map(({ text }) => text)).toEqual(["hi", "first"]);
    }
  },
);
