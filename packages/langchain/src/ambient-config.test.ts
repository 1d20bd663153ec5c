import { ensureConfig } from "@langchain/core/runnables";
import { expect, it } from "vitest";
import { withAmbientConfig } from "./ambient-config.ts";

it("gives LangChain its default config, only inside and on top of an outer one", () => {
  const inner = () => withAmbientConfig((outer) => ({ ...outer, maxConcurrency: 3 }), ensureConfig);
  expect(withAmbientConfig(() => ({ tags: ["outer"] }), inner)).toMatchObject({ tags: ["outer"], maxConcurrency: 3 });
  expect(ensureConfig().tags).toEqual([]);
});
