import { createHash } from "node:crypto";
import { crc32, deflateSync } from "node:zlib";
import { createReactAgent, HumanMessage, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  const [length, check] = [Buffer.alloc(4), Buffer.alloc(4)];
  length.writeUInt32BE(data.length);
  check.writeUInt32BE(crc32(body));
  return Buffer.concat([length, body, check]);
}

/** A PNG file of a gradient, with enough noise that it takes about two bytes a pixel. */
export function png(width: number, height: number): Buffer {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  const line = width * 3 + 1;
  const noise = createHash("shake256", { outputLength: line * height }).digest();
  const pixels = noise.map((byte, at) => {
    const [x, y] = [(at % line) - 1, Math.floor(at / line)];
    return x < 0 ? 0 : ([(x / line) * 200, (y / height) * 200, 210][x % 3] as number) + (byte % 32);
  });
  const parts = [chunk("IHDR", header), chunk("IDAT", deflateSync(pixels)), chunk("IEND", Buffer.alloc(0))];
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...parts]);
}

/** In base64 it is longer than any string that a trace keeps. */
export const PHOTO = png(480, 300);

export const REPLY = `## What I found

The kettle is **cracked** near the \`lid\`. See [the policy](https://example.com/policy), not [this](javascript:alert(1)).

| Part | Price |
| --- | ---: |
| Lid | 12 |
| Body | 108 |

1. Send it back
   - within 30 days
2. Wait for the refund

\`\`\`ts
if (a < b) refund("A-1042");
\`\`\`

> <img src="injected.png"> stays text.

![A chart](https://example.com/chart.png)`;

const screenshot = tool(
  () => [
    { type: "text", text: "Taken of __main__." },
    { type: "image", data: new Uint8Array(png(160, 90)), mimeType: "image/png" },
  ],
  { name: "screenshot", schema: z.object({ note: z.string() }) },
);

/** An agent, on a scripted model, that takes a picture and answers in Markdown. */
export const inspector = createReactAgent({
  tools: [screenshot],
  model: scriptedModel((messages) =>
    messages.at(-1)?.type === "tool" ? REPLY : { tool_calls: [{ name: "screenshot", args: { note: "**as typed**" } }] },
  ),
});

export const question = new HumanMessage({
  content: [
    { type: "text", text: "What is wrong with *this* kettle?" },
    { type: "image_url", image_url: { url: `data:image/png;base64,${PHOTO.toString("base64")}` } },
    { type: "image", source: { type: "base64", media_type: "image/png", data: png(8, 8).toString("base64") } },
    { type: "image", url: "https://example.com/kettle.png" },
  ],
});
