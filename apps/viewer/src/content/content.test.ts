import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { Markdown } from "./markdown.tsx";
import { partsOf } from "./parts.ts";

const drawn = (text: string): string => renderToStaticMarkup(createElement(Markdown, { text, limit: 1e6 }));

it("keeps HTML as text, and links only to the web and to mail", () => {
  const html = drawn(
    '<b>x</b> [a](javascript:alert(1)) [b](JaVa&#115;cript:1) [c](/threads) [d](data:image/svg+xml,x) <vbscript:1> main.py [e](https://example.com/?a="b") <mailto:a@example.com>',
  );
  expect(html).toContain("&lt;b&gt;x&lt;/b&gt;");
  expect([...html.matchAll(/href="(.*?)"/g)].map(([, url]) => url)).toEqual([
    "https://example.com/?a=%22b%22",
    "mailto:a@example.com",
  ]);
});

it.each([
  ["quotes", `${">".repeat(5000)} end`],
  ["lists", `${"- ".repeat(5000)}end`],
  ["emphasis", `${"*a **b ".repeat(2000)}end${" b** a*".repeat(2000)}`],
  ["brackets", `${"[".repeat(20_000)}end`],
  ["cells", `${"|a".repeat(200)}\n${"|-".repeat(200)}\n${"|\n".repeat(200)}\nend`],
])("loses no text among a great many %s, and makes few elements", (_, text) => {
  const html = drawn(text);
  expect(html).toContain("end");
  expect(html.split("<").length).toBeLessThan(100);
});

const URL_OF_DATA = "data:image/gif;base64,R0lG";

it.each([
  { type: "image", data: "R0lG", mimeType: "image/gif" },
  { type: "image", url: URL_OF_DATA },
  { type: "image", source_type: "base64", data: "R0lG", mime_type: "image/gif" },
  { type: "image", source: { type: "base64", data: "R0lG", media_type: "image/gif" } },
  { type: "image_url", image_url: URL_OF_DATA },
  { type: "image_url", image_url: { url: URL_OF_DATA, detail: "low" } },
  { type: "file", data: "R0lG", mimeType: "image/gif" },
  { type: "file", file: { file_data: URL_OF_DATA } },
])("finds the image in %j", (block) => {
  expect(partsOf([block])).toEqual([{ kind: "image", source: { url: URL_OF_DATA }, label: "" }]);
});

it("names other attachments, and shows the start of a text that the trace has cut", () => {
  const cut = { $pawl: "omitted", text: "9 more characters", value: "Start" };
  expect(partsOf(cut)).toEqual([{ kind: "text", text: "Start… (9 more characters)" }]);
  expect(
    partsOf([
      { type: "file", data: "JVBE", mimeType: "application/pdf", filename: "a.pdf" },
      { type: "image", fileId: "file-1" },
      { type: "reasoning", reasoning: "Hm." },
    ]),
  ).toEqual([
    { kind: "label", label: "file: a.pdf" },
    { kind: "label", label: "image" },
  ]);
});
