import { availableParallelism, cpus, loadavg, totalmem } from "node:os";
import { parseArgs } from "node:util";
import * as z from "zod";
import { loadCases } from "./case.ts";
import { measure } from "./measure.ts";
import { tables } from "./tables.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string" },
    limit: { type: "string" },
    check: { type: "boolean" },
    all: { type: "boolean" },
  },
});
const whole = z.coerce.number().int().positive();
const options = z.object({ rounds: whole.default(3), limit: whole.default(60) }).safeParse(values);
const all = await loadCases();
const selects = (given: string, name: string): boolean => name === given || name.startsWith(`${given}/`);
const unknown = positionals.find((given) => !all.some(({ name }) => selects(given, name)));

if (!options.success || unknown !== undefined) {
  console.error(options.error ? z.prettifyError(options.error) : `There is no case "${unknown}".`);
  console.error("Usage: npm run bench -- [names] [--all] [--rounds N] [--limit SECONDS] [--check]");
  console.error(`Cases: ${all.map(({ name }) => name).join(", ")}`);
  process.exit(1);
}

const { rounds, limit: limitSeconds } = options.data;
const cases = all.filter(({ name, large }) =>
  positionals.length === 0 ? values.all || !large : positionals.some((given) => selects(given, name)),
);

if (values.check) {
  for (const each of cases.filter(({ large, needs }) => !large && !needs)) {
    const sides = each.slowPeer ? { pawl: each.sides.pawl } : each.sides;
    const { outcomes } = measure({ ...each, sides }, { rounds: 1, milliseconds: 0, limitSeconds });
    const failure = Object.values(outcomes).find((outcome) => typeof outcome === "string");
    console.log(`${each.name}: ${failure ?? "every side gives the right result"}`);
    if (failure) process.exitCode = 1;
  }
} else {
  const results = cases.map((each) => {
    console.error(`Measuring ${each.name}`);
    return measure(each, { rounds, milliseconds: 1000, limitSeconds });
  });
  const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB`;
  console.log(`\n${machine}, Node ${process.versions.node}, load ${loadavg()[1]?.toFixed(1)}. Rounds: ${rounds}.\n`);
  console.log(tables(results));
}
