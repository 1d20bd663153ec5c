// Measures tool search on a folder with tools.jsonl ({ name, description, schema }) and requests.jsonl ({ query, tool }).
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { markdownTable } from "markdown-table";
import { createToolIndex, ToolInputParsingException, tool } from "pawl";

interface Definition {
  name: string;
  description: string;
  schema: Record<string, unknown>;
}

interface Request {
  query: string;
  tool: string;
}

const CUTOFFS = [1, 5, 10];

const folder = process.argv[2];
if (folder === undefined) {
  console.error("Usage: npm run bench:tools -- FOLDER, where FOLDER holds tools.jsonl and requests.jsonl");
  process.exit(2);
}

function readLines<Row>(file: string): Row[] {
  const text = readFileSync(resolve(process.env.INIT_CWD ?? ".", folder as string, file), "utf8");
  return text.split("\n").flatMap((line) => (line.trim() ? JSON.parse(line) : []));
}

/** Requests are halved by their tool, so that no tool has requests on both sides. */
const isForTuning = (request: Request): boolean => createHash("sha256").update(request.tool).digest().readUInt8() < 128;

const tools = readLines<Definition>("tools.jsonl").map(({ name, description, schema }) =>
  tool(() => "", { name, description, schema }),
);
// A schema is compiled at its first call, so only a call shows that the tool has loaded.
for (const each of tools) {
  await each.invoke({}).catch((error: unknown) => {
    if (!(error instanceof ToolInputParsingException)) throw error;
  });
}

const index = createToolIndex(tools);
const results: { tuning: boolean; rank: number }[] = [];
for (const request of readLines<Request>("requests.jsonl")) {
  const found = await index.search(request.query, { limit: Math.max(...CUTOFFS) });
  results.push({ tuning: isForTuning(request), rank: found.findIndex(({ name }) => name === request.tool) + 1 });
}

function row(label: string, part: typeof results): string[] {
  const recall = (cutoff: number): number => part.filter(({ rank }) => rank > 0 && rank <= cutoff).length / part.length;
  return [label, String(part.length), ...CUTOFFS.map((cutoff) => recall(cutoff).toFixed(3))];
}

const half = (tuning: boolean): typeof results => results.filter((result) => result.tuning === tuning);

console.log(`${tools.length} tools loaded. Keyword search, without embeddings.\n`);
console.log(
  markdownTable([
    ["Requests", "Count", ...CUTOFFS.map((cutoff) => `Recall@${cutoff}`)],
    row("Tuning half", half(true)),
    row("Held-out half", half(false)),
    row("All", results),
  ]),
);
