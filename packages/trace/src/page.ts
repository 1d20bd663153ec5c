import { readFile } from "node:fs/promises";
import { RECORDING_ID, type Trace } from "./format.ts";

async function loadPage(): Promise<string> {
  // The built package has the page beside its code. In a checkout, which needs no build, it is made on demand.
  if (!import.meta.url.endsWith(".ts")) return readFile(new URL("./viewer.html", import.meta.url), "utf8");
  const builder = new URL("../../../apps/viewer/build.ts", import.meta.url).href;
  const { buildViewer }: { buildViewer(): Promise<string> } = await import(builder);
  return buildViewer();
}

let page: Promise<string> | undefined;

/** The viewer, as one HTML page that makes no outside request. */
export function viewerPage(): Promise<string> {
  page ??= loadPage();
  return page;
}

/** The viewer's page with a trace in it. No "<" is left in the JSON, so no text can end its element. */
export function embedTrace(html: string, trace: Trace): string {
  const json = JSON.stringify(trace).replaceAll("<", "\\u003c");
  const end = html.lastIndexOf("</body>");
  return `${html.slice(0, end)}<script type="application/json" id="${RECORDING_ID}">${json}</script>${html.slice(end)}`;
}
