// How long the viewer takes in Chromium to open a long run, to scrub it in each view and to search it.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { markdownTable } from "markdown-table";
import { chromium, type Page } from "playwright-core";
import { findChromium, NO_CHROMIUM, OFFLINE } from "../../tests/browser/chromium.ts";
import { built } from "./library.ts";
import { recordSubject, runSubject, type Subject, subjects } from "./viewer-runs.ts";

const { values: flags } = parseArgs({ options: { check: { type: "boolean" }, keep: { type: "string" } } });
const [SHARE, OPENS, SCRUBS] = flags.check ? [0.02, 1, 2] : [1, 5, 20];

/** Milliseconds on the clock, and of the CPU time of the page's main thread. */
interface Sample {
  wall: number;
  cpu: number;
}

/** Evaluates an expression of viewer-probe.js, which gives a time on the clock. */
type Measure = (expression: string) => Promise<Sample>;

const executablePath = findChromium();
assert(executablePath, NO_CHROMIUM);
const folder = flags.keep ?? mkdtempSync(join(tmpdir(), "pawl-bench-"));
mkdirSync(folder, { recursive: true });
if (flags.keep === undefined) process.on("exit", () => rmSync(folder, { recursive: true }));

const { serve } = (await built("server")) as typeof import("pawl/server");
const all = subjects(SHARE);
const graphs = Object.fromEntries(all.map(({ id, graph }) => [id, graph]));
const server = await serve({ graphs, db: join(folder, "threads.db"), port: 0, handleSignals: false });
const browser = await chromium.launch({ executablePath, args: OFFLINE });

/** Opens an address in a new browser context, which has nothing cached. */
async function open(url: string): Promise<{ page: Page; measure: Measure; opened: Sample }> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  page.on("pageerror", (error) => assert.fail(error));
  await page.addInitScript({ path: fileURLToPath(new URL("viewer-probe.js", import.meta.url)) });
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  await page.goto(url, { waitUntil: "commit" });
  const wall = await page.evaluate<number>("probe.opened");
  async function cpu(): Promise<number> {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? Number.NaN);
  }
  async function measure(expression: string): Promise<Sample> {
    const before = await cpu();
    return { wall: await page.evaluate<number>(expression), cpu: (await cpu()) - before };
  }
  return { page, measure, opened: { wall, cpu: await cpu() } };
}

function quantile(samples: Sample[], share: number): string {
  const of = (clock: keyof Sample): number =>
    Math.round(
      samples.map((sample) => sample[clock]).sort((a, b) => a - b)[Math.ceil(samples.length * share) - 1] ?? 0,
    );
  return `${of("wall")} (${of("cpu")})`;
}

async function timeOpening({ lastStep }: Subject, url: string): Promise<string> {
  const samples: Sample[] = [];
  for (let round = 0; round < OPENS; round++) {
    const { page, opened } = await open(url);
    const last = lastStep.toLocaleString("en");
    assert.match((await page.locator(".scrubber").textContent()) ?? "", new RegExp(`Step ${last} of ${last}`));
    samples.push(opened);
    await page.close();
  }
  return quantile(samples, 0.5);
}

/** Jumps all over the run, so that each scrub draws rows that were not there before. */
async function timeScrubs({ title, lastStep }: Subject, page: Page, measure: Measure): Promise<string[][]> {
  const rows: string[][] = [];
  let step = lastStep;
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await measure("probe.rest()");
    const samples: Sample[] = [];
    while (samples.length < SCRUBS) {
      step = (step + Math.ceil(lastStep * 0.38)) % (lastStep + 1);
      samples.push(await measure(`probe.scrub(${step})`));
    }
    rows.push([title, (await tab.textContent()) ?? "", quantile(samples, 0.5), quantile(samples, 0.95)]);
  }
  return rows;
}

const opening = [["Run", "Open a recording", "Open from a server", "First search", "Next search"]];
const scrubbing = [["Run", "View", "Scrub, median", "95th percentile"]];
try {
  for (const subject of all) {
    const { id, title } = subject;
    console.error(title);
    if (!(await fetch(`${server.url}/threads/${id}`)).ok) await runSubject(subject, server.url);
    const file = join(folder, `${id}.html`);
    await recordSubject(subject, file);
    const recording = pathToFileURL(file).href;
    const row = [
      title,
      await timeOpening(subject, recording),
      await timeOpening(subject, `${server.url}/#thread=${id}`),
    ];
    const { page, measure } = await open(recording);
    scrubbing.push(...(await timeScrubs(subject, page, measure)));
    await page.getByRole("button", { name: "Search this run" }).click();
    for (const text of ["order", "order 1"]) row.push(quantile([await measure(`probe.search("${text}")`)], 1));
    opening.push(row);
    await page.close();
  }
  console.log(`Milliseconds on the clock (and of the page's CPU), in Chromium ${browser.version()}.`);
  console.log(`Load ${loadavg()[0]?.toFixed(1)}.\n\n${markdownTable(opening)}\n\n${markdownTable(scrubbing)}`);
} finally {
  await browser.close();
  await server.close({ graceMs: 0 });
}
