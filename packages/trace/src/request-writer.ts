import { type RunEvent, requestDigest } from "@pawl/graph";
import { Display, STATE_CAPS } from "./display.ts";
import type { TraceRequest } from "./format.ts";
import { joinPieces } from "./request-texts.ts";
import { toPieces } from "./text-pieces.ts";

type Started = Extract<RunEvent, { type: "call:start" }>;

/** For how many tasks and nodes the last request is remembered. */
const MAX_REMEMBERED = 2000;

/** A request's texts have the caps of the state. */
const capped = (json: string): string =>
  json.length <= STATE_CAPS.text ? json : JSON.stringify(new Display(STATE_CAPS).show(JSON.parse(json)));

/** A model call's request, in a form that builds on no other. */
export function wholeRequest({ request, attributes }: Started): TraceRequest | undefined {
  if (request === undefined) return undefined;
  return {
    digest: requestDigest(request),
    texts: [...request.slice(0, 3), request.slice(3).join("")].map((text) => [capped(text)]),
    ...(attributes?.direct === true && { direct: true }),
    ...(attributes?.migrated === true && { migrated: true }),
  };
}

/** Tells each request against an earlier one, so that what calls have in common is kept once. */
export class RequestWriter {
  /** The last call of each task, of each node, and of all. */
  readonly #last = new Map<string, { callId: string; texts: string[] }>();

  write(started: Started): TraceRequest | undefined {
    const whole = wholeRequest(started);
    // The agents of a team have nodes of one name, so the names of the nodes above tell them apart.
    const node = [...started.ns.map((part) => part.split(":", 1)[0]), started.node].join(":");
    return whole && this.share(whole, { ...started, node });
  }

  /** Shortens a request that builds on no other. */
  share(whole: TraceRequest, { callId, taskId, node }: Pick<Started, "callId" | "taskId" | "node">): TraceRequest {
    const texts = whole.texts.map((pieces) => joinPieces(pieces));
    const keys = [`task ${taskId}`, `node ${node}`, "any"];
    const base = keys.map((key) => this.#last.get(key)).find((found) => found !== undefined);
    for (const key of keys) {
      this.#last.delete(key);
      this.#last.set(key, { callId, texts });
    }
    for (const oldest of this.#last.keys()) {
      if (this.#last.size <= MAX_REMEMBERED) break;
      this.#last.delete(oldest);
    }
    if (base === undefined) return whole;
    return { ...whole, base: base.callId, texts: texts.map((text, part) => toPieces(text, base.texts[part] ?? "")) };
  }
}
