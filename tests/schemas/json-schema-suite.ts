// Prints how many cases of the JSON Schema Test Suite `tool()` gets right. Takes the suite's `tests` folder.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { DRAFTS, type Outcome, runFolder } from "./suite-cases.ts";

const root = process.argv[2];
if (!root || !existsSync(join(root, "draft7")))
  throw new Error("Give the `tests` folder of the JSON Schema Test Suite.");

function report(title: string, outcomes: Outcome[]): number {
  const wrong = outcomes.filter(({ right }) => !right);
  const share = 1 - wrong.length / outcomes.length;
  console.log(`${title}: ${outcomes.length - wrong.length} of ${outcomes.length}, ${(share * 100).toFixed(1)}%`);
  for (const { name } of wrong) console.log(`  ${name}`);
  return share;
}

for (const draft of Object.keys(DRAFTS)) {
  if (report(draft, await runFolder(join(root, draft), draft)) < 0.99) process.exitCode = 1;
}
const formats = await runFolder(join(root, "draft2020-12/optional/format"), "draft2020-12");
const allowed = formats.filter(({ valid }) => valid);
if (report("Valid formats accepted", allowed) < 1) process.exitCode = 1;
