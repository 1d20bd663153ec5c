import { freezeValue } from "@pawl/graph";
import { AIMessage, copyMessage } from "@pawl/messages";
import { expect, test } from "vitest";
import { layoutOf } from "../ai-sdk/layout.ts";
import { type Layout, writtenParts } from "./provider-parts.ts";

test("an edit of a reply that was sent before loses the provider's metadata, and the original keeps it", () => {
  const providerMetadata = { openai: { itemId: "msg_1" } };
  const layout = freezeValue(layoutOf([{ type: "text", text: "Yes", providerMetadata }], "openai.responses") as Layout);
  const reply = freezeValue(new AIMessage({ content: "Yes", additional_kwargs: { provider_parts: layout } }));
  const original = [{ type: "text", text: "Yes", providerOptions: providerMetadata }];

  expect(writtenParts(reply, layout)).toEqual(original);
  expect(writtenParts(reply, layout)).toEqual(original);
  expect(writtenParts(copyMessage(reply, { content: "No" }), layout)).toEqual([{ type: "text", text: "No" }]);
  expect(writtenParts(reply, layout)).toEqual(original);
});
