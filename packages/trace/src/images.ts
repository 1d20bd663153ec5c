import { createHash } from "node:crypto";
import type { Special, TraceEvent, TraceEventData } from "./format.ts";

/** The most bytes that a trace keeps of one image, and of all its images. */
const MAX_IMAGE_BYTES = 10_000_000;
const MAX_TOTAL_BYTES = 100_000_000;

/** A shorter text is within every cap, and stays as it is. */
const MIN_TEXT_LENGTH = 1000;

/** How the files that browsers can show begin. */
const SIGNATURES: [type: string, start: RegExp][] = [
  ["png", /^\x89PNG/],
  ["jpeg", /^\xff\xd8\xff/],
  ["gif", /^GIF8[79]a/],
  ["webp", /^RIFF.{4}WEBP/s],
  ["avif", /^.{4}ftypavif/s],
  ["svg+xml", /^(<\?xml[^>]*>\s*)?<svg/],
];
const HEAD_BYTES = 96;

type HeldImage = TraceEventData["image"];

const typeOf = (bytes: Buffer): string | undefined =>
  SIGNATURES.find(([, start]) => start.test(bytes.toString("latin1", 0, HEAD_BYTES)))?.[0];

const sizeOf = (bytes: number): string =>
  bytes < 1000
    ? `${bytes} bytes`
    : bytes < 999_500
      ? `${Math.round(bytes / 1000)} kB`
      : `${(bytes / 1e6).toFixed(1)} MB`;

/** The image events among `events`: each image once, up to the limit of a trace. */
export function distinctImages(events: readonly TraceEvent[]): TraceEvent[] {
  const kept = new Map<string, TraceEvent>();
  let bytes = 0;
  for (const event of events) {
    if (event.type !== "image" || kept.has(event.id)) continue;
    const size = Buffer.byteLength(event.data, "base64");
    if (bytes + size > MAX_TOTAL_BYTES) continue;
    bytes += size;
    kept.set(event.id, event);
  }
  return [...kept.values()];
}

/** Takes images out of values, so that a trace holds each once however many states, calls and results have it. */
export class Images {
  readonly #byText = new Map<string, Special>();
  readonly #byBytes = new WeakMap<object, { copy: Buffer; shown: Special }>();
  readonly #met = new Set<string>();
  /** Those that no event has named yet. */
  readonly #unsent = new Map<string, HeldImage>();
  #bytes = 0;

  /** What stands for a text that is an image, in base64 or as a data URL. */
  ofText(text: string): Special | undefined {
    if (text.length <= MIN_TEXT_LENGTH) return undefined;
    const [header = "", named] = /^data:(?:image\/([\w+.-]{1,50}))?[^,]{0,200};base64,/.exec(text) ?? [];
    const type = typeOf(Buffer.from(text.slice(header.length, header.length + HEAD_BYTES * 2), "base64")) ?? named;
    if (type === undefined) return undefined;
    const known = this.#byText.get(text);
    if (known !== undefined) return known;
    const data = text.slice(header.length);
    if (/[^\w+/=\r\n-]/.test(data)) return undefined;
    const shown = this.#keep(type, Buffer.from(data, "base64"));
    // Only as many texts are remembered as a trace may hold.
    if (this.#met.has(shown.id as string)) this.#byText.set(text, shown);
    return shown;
  }

  /** What stands for bytes that are an image. `holder` is the value that they are of. */
  ofBytes(bytes: Buffer, holder: object): Special | undefined {
    const type = typeOf(bytes);
    if (type === undefined) return undefined;
    const known = this.#byBytes.get(holder);
    if (known?.copy.equals(bytes)) return known.shown;
    const shown = this.#keep(type, bytes);
    this.#byBytes.set(holder, { copy: Buffer.from(bytes), shown });
    return shown;
  }

  #keep(type: string, bytes: Buffer): Special {
    const id = createHash("sha256").update(bytes).digest("base64url").slice(0, 22);
    if (!this.#met.has(id) && bytes.length <= MAX_IMAGE_BYTES && this.#bytes + bytes.length <= MAX_TOTAL_BYTES) {
      this.#met.add(id);
      this.#bytes += bytes.length;
      this.#unsent.set(id, { id, mimeType: `image/${type}`, data: bytes.toString("base64") });
    }
    return { $pawl: "image", text: `${type.replace("+xml", "").toUpperCase()} image, ${sizeOf(bytes.length)}`, id };
  }

  /** The images that an event's data is the first to name, which must go before it. */
  *firstNamedIn(data: unknown): Generator<HeldImage> {
    if (this.#unsent.size === 0) return;
    const image = typeof data === "string" ? this.#unsent.get(data) : undefined;
    if (image !== undefined) {
      this.#unsent.delete(image.id);
      yield image;
    } else if (typeof data === "object" && data !== null) {
      for (const part of Object.values(data)) yield* this.firstNamedIn(part);
    }
  }
}
