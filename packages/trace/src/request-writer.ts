import { type RunEvent, requestDigest } from "@pawl/graph";
import { LRUCache } from "lru-cache";
import { Display, STATE_CAPS } from "./display.ts";
import type { TextPiece, TraceRequest } from "./format.ts";
import { joinPieces } from "./request-texts.ts";
import { toPieces } from "./text-pieces.ts";

type Started = Extract<RunEvent, { type: "call:start" }>;

interface Written {
  callId: string;
  texts: string[];
}

/** For how many tasks and nodes the last requests are remembered. */
const MAX_REMEMBERED = 256;
/** How many of each, as one node may take turns between prompts, such as its own and a summary's. */
const RECENT = 4;
/** Stop looking for a better base once the delta is shorter than this many characters. */
const SHORT_ENOUGH = 300;

const sizeOf = (texts: TextPiece[][]): number =>
  texts.flat().reduce((sum, piece) => sum + (typeof piece === "string" ? piece : String(piece)).length, 0);

/** A request's texts have the caps of the state. */
const capped = (json: string): string =>
  json.length <= STATE_CAPS.text ? json : JSON.stringify(new Display(STATE_CAPS).show(JSON.parse(json)));

/** A model call's request in full, with no reference to an earlier one. */
export function wholeRequest({ request, attributes }: Started): TraceRequest | undefined {
  if (request === undefined) return undefined;
  return {
    digest: requestDigest(request),
    texts: [...request.slice(0, 3), request.slice(3).join("")].map((text) => [capped(text)]),
    ...(attributes?.direct === true && { direct: true }),
    ...(attributes?.migrated === true && { migrated: true }),
  };
}

/** Writes each request as a delta against an earlier one, so that what calls have in common is stored once. */
export class RequestWriter {
  /** The last calls of each task, of each node, and of all, newest first. */
  readonly #recent = new LRUCache<string, Written[]>({ maxSize: MAX_REMEMBERED, sizeCalculation: () => 1 });

  write(started: Started): TraceRequest | undefined {
    const whole = wholeRequest(started);
    // The agents of a team have nodes of one name, so the names of the nodes above tell them apart.
    const node = [...started.ns.map((part) => part.split(":", 1)[0]), started.node].join(":");
    return whole && this.share(whole, { ...started, node });
  }

  /** Converts a full request to a delta against a recent one. */
  share(whole: TraceRequest, { callId, taskId, node }: Pick<Started, "callId" | "taskId" | "node">): TraceRequest {
    const texts = whole.texts.map((pieces) => joinPieces(pieces));
    const keys = [`task ${taskId}`, `node ${node}`, "any"];
    const candidates = new Set(keys.flatMap((key) => this.#recent.get(key) ?? []));
    for (const key of keys)
      this.#recent.set(key, [{ callId, texts }, ...(this.#recent.get(key) ?? [])].slice(0, RECENT));
    let shortest = whole;
    for (const base of [...candidates].slice(0, 2 * RECENT)) {
      const pieces = texts.map((text, part) => toPieces(text, base.texts[part] ?? ""));
      if (sizeOf(pieces) < sizeOf(shortest.texts)) shortest = { ...whole, base: base.callId, texts: pieces };
      if (sizeOf(shortest.texts) < SHORT_ENOUGH) break;
    }
    return shortest;
  }
}
