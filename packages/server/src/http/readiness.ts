import { waitAtMost } from "@pawl/base";
import type { Backend } from "../backend/backend.ts";
import { json } from "./route.ts";

/** How long a check or a scrape waits for the database. */
export const PROBE_MS = 2000;

/** 200 while the database answers, no write waits for room and the process is not stopping, and otherwise 503. It tells nothing more. */
export async function readiness({ db, disk, draining }: Backend): Promise<Response> {
  const answers = (): Promise<boolean> => db.query("select 1").then(Boolean, () => false);
  const ok = !draining.aborted && !disk.full && (await waitAtMost(PROBE_MS, answers())) === true;
  return json({ ok }, {}, ok ? 200 : 503);
}
