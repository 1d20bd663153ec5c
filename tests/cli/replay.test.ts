import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, write } from "../../apps/cli/fixtures/project.ts";
import { pawl, post } from "./command.ts";

const agentSource = (limit: number): string => `
import { appendFileSync } from "node:fs";
import { createReactAgent, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
const note = (line: string) => appendFileSync("effects.txt", line);
const refund = tool(() => (note("refund"), "Refunded."), { name: "refund" });
const model = scriptedModel((messages) => (note("model"), messages.at(-1).type === "tool" ? "Done." : { tool_calls: [{ name: "refund", args: {} }] }));
const prompt = ({ messages }, { context }) => [["system", \`Serve \${context.customer}.\\nRefund up to ${limit} euros.\`], ...messages];
export const graph = createReactAgent({ model, tools: [refund], prompt });
export const other = createReactAgent({ model: scriptedModel(() => "Hello.") });
export const redact = (text: string) => text.replace(/\\w+@example.com/g, "[email]");
`;
const idOf = (nth: number): string => `7f0b1c1e-52d0-4c0b-9d55-0a4f4f1b2c3${nth}`;

test("replay checks a server's last threads with their contexts, groups what has changed, and saves a fixture", async () => {
  const graphs = { shop: "./agent.ts:graph", greeter: "./agent.ts:other" };
  const folder = project({ "pawl.json": JSON.stringify({ graphs }), "agent.ts": agentSource(50) });
  const server = pawl(folder, "serve", "--port", "0");
  const url = await server.url();
  for (const [nth, assistant_id] of ["shop", "shop", "greeter"].entries()) {
    const input = { messages: "Refund ada@example.com" };
    const body = { assistant_id, input, context: { customer: `Customer ${nth}` }, if_not_exists: "create" };
    expect(await (await post(url, `threads/${idOf(nth)}/runs/wait`, body)).json()).toHaveProperty("messages");
  }
  await server.stop();
  const read = (): Buffer[] => ["effects.txt", ".pawl/server.db"].map((file) => readFileSync(join(folder, file)));
  const before = read();

  const [clean, saved] = await Promise.all([
    pawl(folder, "replay").ended,
    pawl(folder, "replay", "--thread", idOf(0), "--save", "fixtures/a.json", "--redact", "./agent.ts:redact").ended,
  ]);
  expect(clean).toMatchObject({ code: 0, out: "Replayed 3 threads (10 steps, 5 model calls): no difference.\n" });
  expect(saved).toMatchObject({ code: 0, out: expect.stringContaining("no difference.\nSaved fixtures/a.json.") });
  expect(readFileSync(join(folder, "fixtures/a.json"), "utf8")).not.toMatch(/ada@|Customer 0/);

  write(folder, { "agent.ts": agentSource(80) });
  const [changed, fixture, unknown] = await Promise.all([
    pawl(folder, "replay", "shop", "--last", "2").ended,
    pawl(folder, "replay", "shop", "--fixture", "fixtures/a.json", "--context", '{"customer":"X"}', "--json").ended,
    pawl(folder, "replay", "--thread", "nobody").ended,
  ]);
  expect([changed.code, changed.out]).toEqual([
    1,
    `2 threads: ${idOf(1)}, ${idOf(0)}
In "agent", step 1: The system prompt has changed.
  Serve Customer 1.
- Refund up to 50 euros.
+ Refund up to 80 euros.

Replayed 2 threads (8 steps, 4 model calls): 1 difference in 2.
`,
  ]);
  expect([fixture.code, JSON.parse(fixture.out).groups]).toMatchObject([1, [{ difference: { kind: "prompt" } }]]);
  expect(unknown).toMatchObject({ code: 1, err: expect.stringContaining('no thread "nobody"') });
  expect(read().map((bytes, place) => bytes.equals(before[place] as Buffer))).toEqual([true, true]);
}, 180_000);

test("replay exits with 1 if it left a model call unchecked, though nothing differs", async () => {
  const source = `
import { MessagesAnnotation, START, StateGraph } from "pawl";
import { scriptedModel } from "pawl/testing";
const work = async ({ messages }) => ({ messages: await scriptedModel(["Hello."]).invoke(messages) });
export const graph = new StateGraph(MessagesAnnotation).addNode("work", work).addEdge(START, "work").compile();
`;
  const folder = project({ "pawl.json": JSON.stringify({ graphs: { shop: "./agent.ts:graph" } }), "agent.ts": source });
  const server = pawl(folder, "serve", "--port", "0");
  const body = { assistant_id: "shop", input: { messages: "Hi" }, if_not_exists: "create" };
  await (await post(await server.url(), `threads/${idOf(0)}/runs/wait`, body)).json();
  await server.stop();
  const [skipped, whole] = await Promise.all([
    pawl(folder, "replay").ended,
    pawl(folder, "replay", "--run", "work").ended,
  ]);
  expect(skipped).toMatchObject({ code: 1, out: expect.stringContaining(": not all could be checked.") });
  expect(whole).toMatchObject({ code: 0, out: expect.stringContaining(": no difference.") });
}, 180_000);
