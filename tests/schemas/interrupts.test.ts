import { Command, interrupt, MemorySaver, START, StateGraph } from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import * as v from "valibot";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { databaseForTest, newThread, serverForTest } from "../server/harness.ts";
import { BAD_TREE, fits, LIBRARIES, PARSED, SENT, TREE } from "./libraries.ts";

const State = z.object({ answer: z.any(), note: z.string().optional() });
const thread = { configurable: { thread_id: "t" } };
const resume = (answer: unknown) => new Command({ resume: answer });
const INVALID = { code: "INVALID_ANSWER" };

/** A graph whose subgraph asks one question. */
function asking(responseSchema, checkpointer?, onStart = () => {}) {
  const ask = () => {
    onStart();
    return { answer: interrupt("Where to?", { responseSchema }) };
  };
  const inner = new StateGraph(State).addNode("ask", ask).addEdge(START, "ask").compile();
  return new StateGraph(State).addNode("inner", inner).addEdge(START, "inner").compile({ checkpointer });
}

/** Gives a function that opens one SQLite file with a new graph each time, as a restarted program would. */
async function restarts(responseSchema) {
  const file = await databaseForTest("SQLite");
  return () => {
    const saver = SqliteSaver.fromConnString(file);
    onTestFinished(() => saver.close());
    return asking(responseSchema, saver);
  };
}

describe.each(LIBRARIES)("with %s", (_, { tree, trip }) => {
  test("a wrong answer is refused without saving its update or restarting the node", async () => {
    const onStart = vi.fn();
    const graph = asking(trip, new MemorySaver(), onStart);
    await graph.invoke({}, thread);
    const wrong = new Command({ resume: { city: "Atlantis" }, update: { note: "Too early" } });
    await expect(graph.invoke(wrong, thread)).rejects.toMatchObject(INVALID);
    expect(onStart).toHaveBeenCalledOnce();
    expect(await graph.invoke(resume(SENT), thread)).toEqual({ answer: PARSED });
  });

  test("a recursive schema guards a subgraph's interrupt across restarts on SQLite", async () => {
    const restarted = await restarts(tree);
    const { __interrupt__ } = await restarted().invoke({}, thread);
    const shown = __interrupt__[0].response_schema;
    expect([await fits(shown, TREE), await fits(shown, BAD_TREE)]).toEqual([true, false]);
    await expect(restarted().invoke(resume(BAD_TREE), thread)).rejects.toThrow(/parts\.0\.parts\.0\.name.*still open/s);
    expect((await restarted().getState(thread)).interrupts).toEqual(__interrupt__);
    expect(await restarted().invoke(resume(TREE), thread)).toEqual({ answer: TREE });
  });

  test("the server refuses a wrong answer, and takes a right one", async () => {
    const { client } = await serverForTest({ graphs: { ask: asking(trip) } });
    const id = await newThread(client);
    const answer = (resume) => client.runs.wait(id, "ask", { command: { resume } });
    await client.runs.wait(id, "ask", { input: {} });
    await expect(answer({ ...SENT, tree: BAD_TREE })).rejects.toThrow(/still open/);
    expect(await answer(SENT)).toEqual({ answer: { ...PARSED, on: SENT.on } });
  });
});

test.each([
  ["a coercion", z.coerce.number(), "5", 5],
  ["a preprocessor", z.preprocess((text) => text === "yes", z.boolean()), "yes", true],
  ["a pattern that ignores case", z.string().regex(/^yes$/i), "YES", "YES"],
  ["a fallback", z.number().catch(0), "many", 0],
  ["a schema that cannot describe itself", v.number(), 1, 1],
])("%s decides for itself, whatever its JSON Schema says", async (_, schema, sent, parsed) => {
  const restarted = await restarts(schema);
  await restarted().invoke({}, thread);
  expect(await restarted().invoke(resume(sent), thread)).toEqual({ answer: parsed });
  const graph = asking(schema, new MemorySaver());
  await graph.invoke({}, thread);
  expect(await graph.invoke(resume(sent), thread)).toEqual({ answer: parsed });
});

test("after a restart, a refusal still has the schema's description", async () => {
  const restarted = await restarts(z.number().describe("Send a number."));
  await restarted().invoke({}, thread);
  await expect(restarted().invoke(resume("x"), thread)).rejects.toThrow(/still open\. Send a number\.$/);
});

test("a new version of a graph judges the answer by its own schema", async () => {
  const saver = new MemorySaver();
  await asking(z.number().max(5), saver).invoke({}, thread);
  expect(await asking(z.number().max(10), saver).invoke(resume(7), thread)).toEqual({ answer: 7 });
});

test("JSON Schema is saved, so after a restart a wrong answer saves nothing", async () => {
  const restarted = await restarts({ allOf: [{ maximum: 5 }] });
  await restarted().invoke({}, thread);
  const wrong = new Command({ resume: 7, update: { note: "Too early" } });
  await expect(restarted().invoke(wrong, thread)).rejects.toMatchObject(INVALID);
  expect(await restarted().invoke(resume(3), thread)).toEqual({ answer: 3 });
});

test("JSON Schema that cannot be checked fails the node before anyone is asked", async () => {
  const graph = asking({ $ref: "#/$defs/none" }, new MemorySaver());
  await expect(graph.invoke({}, thread)).rejects.toMatchObject({ code: "INVALID_JSON_SCHEMA" });
  expect((await graph.getState(thread)).interrupts).toEqual([]);
});
