import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Script, type ScriptedResponse, startModelServer } from "@pawl/model-server";
import { afterAll, describe, expect, test } from "vitest";
import { bundledProgram } from "../../packages/base/src/program.fixture.ts";
import { root, typeCheck } from "../type-check.ts";

/** The imports that docs/migration.md says to change. */
const MOVED = /from "@langchain\/(langgraph(\/prebuilt|\/zod)?|core\/(messages(\/tool)?|tools|context))"/g;

const call = (name: string, args: object): ScriptedResponse => ({ toolCalls: [{ name, args }] });

/** What the server answers to each program, and a line that the program prints only if it gets to its end. */
const PROGRAMS: Record<string, { script: Script; prints: string }> = {
  "map-reduce.ts": {
    script: ({ body }) => {
      const question = body.messages[0].content;
      if (question.startsWith("List")) return '{"subjects":["cats","owls"]}';
      return question.startsWith("Pick") ? '{"id":1}' : `Ha: ${question}`;
    },
    prints: "] Ha: Tell a joke about owls.",
  },
  "reflection.ts": {
    script: ["Draft one", "Too short", "Draft two", "Still short", "Draft three"],
    prints: "ai: Draft three",
  },
  "plan-and-execute.ts": {
    script: ['{"steps":["Who","Where"]}', call("search", { query: "winner" }), "Ada", "Lyon", "From Lyon"],
    prints: '{"response":"From Lyon"}',
  },
  "supervisor.ts": {
    script: [
      call("route", { next: "researcher" }),
      call("search", { query: "pawls" }),
      "They click",
      call("route", { next: "writer" }),
      "A report",
      call("route", { next: "__end__" }),
    ],
    prints: "A report\n__end__",
  },
  "approval.ts": {
    script: [call("weather", { city: "Paris" }), call("weather", { city: "Lyon" }), "Take a hat"],
    prints: "Take a hat",
  },
  "idioms.ts": { script: ["Hello"], prints: "User: " },
};

const original = join(root, "tests/migration/programs");
// Inside tests/, so that a moved program can import that package's dependencies.
mkdirSync(join(root, "tests/.tmp"), { recursive: true });
const moved = mkdtempSync(join(root, "tests/.tmp/migration-"));
afterAll(() => rmSync(moved, { recursive: true }));

const files = readdirSync(original);
for (const file of files) {
  writeFileSync(join(moved, file), readFileSync(join(original, file), "utf8").replace(MOVED, 'from "pawl"'));
}
const errorsOf = typeCheck(files.flatMap((file) => [join(original, file), join(moved, file)]));

/** Each run has its own process, because both runtimes hook into LangChain's globals. */
async function run(file: string, script: Script): Promise<{ printed: string; sent: string[] }> {
  const server = await startModelServer(script);
  try {
    const args = [await bundledProgram(file), new URL(server.origin).port];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: root });
    // Parallel nodes reach the server in either order.
    return { printed: stdout, sent: server.requests.map(({ body }) => JSON.stringify(body.messages)).sort() };
  } finally {
    await server.close();
  }
}

describe.for(Object.entries(PROGRAMS))("%s", ([file, { script, prints }]) => {
  test("type-checks on LangGraph.js, and on Pawl with only its imports changed", () => {
    expect(readFileSync(join(moved, file), "utf8")).not.toContain("@langchain/langgraph");
    expect(errorsOf(join(original, file))).toBe("");
    expect(errorsOf(join(moved, file))).toBe("");
  });

  test("prints the same, and sends the model the same messages, on both", async () => {
    const [before, after] = await Promise.all([run(join(original, file), script), run(join(moved, file), script)]);
    expect(before.printed).toContain(prints);
    expect(after).toEqual(before);
  });
});
