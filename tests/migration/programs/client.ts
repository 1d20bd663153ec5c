import { ChatOpenAI } from "@langchain/openai";

/** A real client, for the scripted server whose port is the program's argument. */
export const llm = new ChatOpenAI({
  model: "gpt-4o",
  apiKey: "test",
  configuration: { baseURL: `http://127.0.0.1:${process.argv[2]}/v1` },
});
