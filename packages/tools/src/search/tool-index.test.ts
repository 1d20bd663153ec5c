import { splitWords } from "@pawl/base";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { tool } from "../define/tool.ts";
import { expandIdentifiers } from "./identifiers.ts";
import { createToolIndex, type ToolIndex } from "./tool-index.ts";

const names = async (index: ToolIndex, query: string, limit?: number) =>
  (await index.search(query, { limit })).map(({ name }) => name);

const tools = [
  { name: "getHTTPStatus", description: "Check a site" },
  { name: "book_table", description: "Reserve a seat in a café" },
  { name: "tianqi", description: "查询城市的天气预报" },
  { name: "nalssi", description: "날씨를 알려줍니다" },
  { name: "pogoda", description: "Прогноз погоды" },
  tool(() => "", {
    name: "convert",
    schema: z.object({ rows: z.array(z.object({ unit: z.enum(["furlong"]).describe("A distance") })) }),
  }),
];

test.each([
  ["http status", "getHTTPStatus"],
  ["reservations", "book_table"],
  ["CAFE", "book_table"],
  ["ｃａｆé", "book_table"],
  ["北京明天天气怎么样", "tianqi"],
  ["오늘 날씨", "nalssi"],
  ["прогноз", "pogoda"],
  ["furlongs", "convert"],
  ["distances", "convert"],
])("%s finds %s", async (query, name) => {
  expect(await names(createToolIndex(tools), query)).toEqual([name]);
});

test.each(["", "  ", "what is the", "zebra", "天津", "__proto__ constructor", "(*"])(
  "%j finds nothing",
  async (query) => {
    expect(await names(createToolIndex(tools), query)).toEqual([]);
  },
);

test("identifiers are split at case, digits and punctuation", () => {
  expect(splitWords(expandIdentifiers("listURLs s3.put_object"))).toEqual([
    "list",
    "urls",
    "listurls",
    "s",
    "3",
    "s3",
    "put",
    "object",
  ]);
});

test("a tool's exact name puts it first, and limit cuts the list", async () => {
  const index = createToolIndex([
    { name: "read_file_lines", description: "Read a file, read file lines" },
    { name: "read_file", description: "Gives the whole of what is stored at some path on the local disk" },
  ]);
  expect(await names(index, "read file", 1)).toEqual(["read_file_lines"]);
  expect(await names(index, "read_file")).toEqual(["read_file", "read_file_lines"]);
});

test("a request after a long quotation is read", async () => {
  expect(await names(createToolIndex(tools), `${"lorem ".repeat(1e6)} reserve`)).toEqual(["book_table"]);
});

test("a schema that contains itself is indexed", async () => {
  const schema = { properties: { branch: {} } };
  schema.properties.branch = schema;
  expect(await names(createToolIndex([{ name: "tree", schema }]), "branch")).toEqual(["tree"]);
});

// A stand-in for an embedding model, with one dimension for food.
const aboutFood = (texts: string[]) => texts.map((text) => [Number(/hungry|café/.test(text))]);

test("with embeddings, matches by meaning join matches by word, and the tools are embedded once", async () => {
  const embeddings = vi.fn(aboutFood);
  const index = createToolIndex(tools, { embeddings });
  expect(await names(index, "hungry")).toEqual(["book_table"]);
  expect((await names(index, "hungry for furlongs")).sort()).toEqual(["book_table", "convert"]);
  expect(embeddings.mock.calls.map(([texts]) => texts.length)).toEqual([tools.length, 1, 1]);
});

test("a failure of the embedding model is reported, and the next search tries again", async () => {
  const embeddings = vi.fn(aboutFood).mockRejectedValueOnce(new Error("down") as never);
  const index = createToolIndex(tools, { embeddings });
  await expect(index.search("hungry")).rejects.toThrow("failed: down");
  expect(await names(index, "hungry")).toEqual(["book_table"]);
});

test("bad input is refused", async () => {
  expect(() => createToolIndex([{}] as never)).toThrow("each with a name");
  expect(() => createToolIndex(tools, { embeddings: {} as never })).toThrow("embeddings must be");
  await expect(createToolIndex(tools).search("x", { limit: -1 })).rejects.toThrow("limit");
  await expect(createToolIndex(tools, { embeddings: () => [[1]] }).search("x")).rejects.toThrow("one vector for each");
});
