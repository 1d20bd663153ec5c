import { expect, test } from "vitest";
import { toolNames } from "./tools/tool-names.ts";

const listed = (server: string, name: string, prefix = "") => ({ server, name, prefix });

test("only names that clash get their server's name", () => {
  const names = toolNames([listed("a", "read"), listed("b c", "read"), listed("a", "x.y"), listed("d", "read", "d_")]);
  expect(names).toEqual(["a__read", "b_c__read", "x_y", "d_read"]);
});

test("long, empty and look-alike names become legal and distinct, whatever their order", () => {
  const long = "n".repeat(100);
  const tools = ["a.b", "a_b", "读取", "写入", "", `${long}1`, `${long}2`].map((name) => listed("s", name));
  const names = toolNames(tools);
  expect(new Set(names).size).toBe(tools.length);
  for (const name of names) expect(name).toMatch(/^[A-Za-z0-9_-]{1,64}$/);
  expect(toolNames(tools.toReversed())).toEqual(names.toReversed());
});
