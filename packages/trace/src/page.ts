import { RECORDING_ID, type Trace } from "./format.ts";

/** The viewer, as one HTML page that makes no outside request. */
export const viewerPage = async (): Promise<string> => (await import("./viewer-page.ts")).html;

/** The viewer's page with a trace in it. No "<" is left in the JSON, so no text can end its element. */
export function embedTrace(html: string, trace: Trace): string {
  const json = JSON.stringify(trace).replaceAll("<", "\\u003c");
  const end = html.lastIndexOf("</body>");
  return `${html.slice(0, end)}<script type="application/json" id="${RECORDING_ID}">${json}</script>${html.slice(end)}`;
}
