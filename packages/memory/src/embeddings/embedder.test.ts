import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { createOpenAI } from "@ai-sdk/openai";
import { OpenAIEmbeddings } from "@langchain/openai";
import { expect, onTestFinished, test } from "vitest";
import { InMemoryStore } from "../in-memory/in-memory-store.ts";
import type { IndexConfig } from "./embedder.ts";

/** Speaks OpenAI's embeddings format, with scripted vectors. */
async function startServer(): Promise<{ baseURL: string; sizes: number[] }> {
  const sizes: number[] = [];
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as { input: string | string[]; encoding_format?: string };
    const data = [body.input].flat().map((text, index) => {
      const vector = text.includes("cat") ? [1, 0] : [0, 1];
      const base64 = Buffer.from(Float32Array.from(vector).buffer).toString("base64");
      return { index, embedding: body.encoding_format === "base64" ? base64 : vector };
    });
    sizes.push(data.length);
    response.setHeader("content-type", "application/json").end(JSON.stringify({ data }));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return { baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, sizes };
}

const clients: Record<string, (baseURL: string) => IndexConfig["embeddings"]> = {
  "AI SDK": (baseURL) => createOpenAI({ baseURL, apiKey: "test" }).embedding("text-embedding-3-small"),
  LangChain: (baseURL) => new OpenAIEmbeddings({ apiKey: "test", configuration: { baseURL } }),
};

test.each(Object.entries(clients))("searches through a real %s client, within its batch size", async (_, create) => {
  const { baseURL, sizes } = await startServer();
  const store = new InMemoryStore({ index: { dims: 2, embeddings: create(baseURL), fields: ["text"] } });
  const texts = [...Array.from({ length: 2100 }, (_, n) => `dog ${n}`), "a cat", "a cat", " "];
  await store.batch(texts.map((text, n) => ({ namespace: ["n"], key: `${n}`, value: { text } })));
  expect(Math.max(...sizes)).toBeLessThanOrEqual(2048);
  expect(sizes.reduce((sum, size) => sum + size)).toBe(2101);
  expect(await store.search(["n"], { query: "cat", limit: 1 })).toMatchObject([{ key: "2100", score: 1 }]);
});
