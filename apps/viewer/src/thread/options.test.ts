import { expect, test } from "vitest";
import { optionsFrom, readOptions } from "./options.ts";

test("only a context value that was edited may replace that of a stopped run", () => {
  const schemas = { context_schema: { properties: { user: { type: "string" }, tone: { type: "string" } } } };
  const options = optionsFrom(schemas, { context: { user: "ada", tone: "dry" } });
  expect(readOptions({ schemas, options }).config).toEqual({});
  const context = new Map(options.context).set("tone", "warm");
  expect(readOptions({ schemas, options: { ...options, context } })).toEqual({
    context: { user: "ada", tone: "warm" },
    config: { configurable: { replace_context: ["tone"] } },
  });
});
