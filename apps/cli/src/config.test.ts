import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { CONFIG, project } from "../fixtures/project.ts";
import { loadEnv, readConfig } from "./config.ts";

const read = (content, name = "pawl.json") => readConfig(join(project({ [name]: content }), name));
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test.for([
  ["a byte order mark", `\uFEFF${CONFIG}`],
  ["UTF-16", utf16(CONFIG)],
  ["comments, CRLF and a trailing comma", '{\r\n// mine\r\n"graphs": { "main": "./graph.ts:graph", },\r\n}'],
  ["a path and a description", '{ "graphs": { "main": { "path": "./graph.ts:graph", "description": "Mine" } } }'],
])("a config with %s is read", ([, content]) => {
  expect(read(content).graphs).toEqual({ main: "./graph.ts:graph" });
});

test.for([
  ['{\n  "graphs": {}\n  "env": ".env"\n}', "pawl.json:3:3 is not valid JSON: comma expected."],
  ["", "is not valid JSON"],
  ["[]", "expected object"],
  ['{ "graphs": {} }', "at least one graph"],
  ['{ "graphs": { "main": 1 } }', "graphs.main"],
  ['{ "graphs": { "main": "a.ts" }, "auht": "a.ts" }', 'Did you mean "auth"?'],
])("the config %j is refused with its cause", ([content, message]) => {
  expect(() => read(content)).toThrow(message);
});

test("langgraph.json may have keys of its own, and those that would change behaviour get a warning", () => {
  const warn = vi.spyOn(console, "error").mockImplementation(() => {});
  const json = {
    node_version: "20",
    dependencies: ["."],
    graphs: { main: "a.ts" },
    ui: { main: "./ui.tsx" },
    auth: { path: "b.ts:auth" },
  };
  expect(read(JSON.stringify(json), "langgraph.json")).toMatchObject({ graphs: { main: "a.ts" }, auth: "b.ts:auth" });
  expect(warn.mock.calls).toEqual([[expect.stringContaining('"ui"')]]);
});

const ENV = 'PAWL_TEST_A="café #1"\r\n# a note\r\nexport PAWL_TEST_B = two # why\r\nPAWL_TEST_SET=file';

test.for([
  ["CRLF", ENV],
  ["a byte order mark", `\uFEFF${ENV}`],
  ["UTF-16", utf16(ENV)],
])(".env with %s fills in what the environment lacks", ([, content]) => {
  vi.stubEnv("PAWL_TEST_A", undefined).stubEnv("PAWL_TEST_B", undefined).stubEnv("PAWL_TEST_SET", "shell");
  loadEnv({ env: ".env", folder: project({ ".env": content }) });
  expect(process.env).toMatchObject({ PAWL_TEST_A: "café #1", PAWL_TEST_B: "two", PAWL_TEST_SET: "shell" });
});

test(".env may be missing, but no other file that the config names", () => {
  expect(() => loadEnv({ env: "./.env", folder: project({}) })).not.toThrow();
  expect(() => loadEnv({ env: ".env.prod", folder: project({}) })).toThrow(".env.prod: there is no such file");
});

test("a file of variables expands names in braces, and leaves other dollar signs alone", () => {
  vi.stubEnv("PAWL_TEST_HOST", "db$1");
  const lines = [
    "PAWL_TEST_PW=pa$$word$x",
    `PAWL_TEST_URL=u:\${PAWL_TEST_PW}@\${PAWL_TEST_HOST}/\${PAWL_TEST_NONE:-app}`,
  ];
  loadEnv({ env: ".env", folder: project({ ".env": lines.join("\n") }) });
  expect(process.env.PAWL_TEST_URL).toBe("u:pa$$word$x@db$1/app");
});

test("a pawl.json without auth is refused beside a langgraph.json that has it", () => {
  const folder = project({ "pawl.json": CONFIG, "langgraph.json": '{ "auth": { "path": "./auth.ts:auth" } }' });
  expect(() => readConfig(join(folder, "pawl.json"))).toThrow("the server would be open");
});
