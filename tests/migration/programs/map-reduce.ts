import { ChatPromptTemplate } from "@langchain/core/prompts";
import { Annotation, END, Send, START, StateGraph } from "@langchain/langgraph";
import { z } from "zod";
import { llm } from "./client.ts";

const OverallState = Annotation.Root({
  topic: Annotation<string>,
  subjects: Annotation<string[]>,
  jokes: Annotation<string[]>({ reducer: (state, update) => state.concat(update), default: () => [] }),
  best: Annotation<string>(),
});

interface JokeState {
  subject: string;
}

const generateSubjects = async (state: typeof OverallState.State): Promise<Partial<typeof OverallState.State>> => {
  const Subjects = z.object({ subjects: z.array(z.string()) });
  const response = await llm.withStructuredOutput(Subjects, { name: "subjects" }).invoke(`List ${state.topic}.`);
  return { subjects: response.subjects };
};

const generateJoke = async (state: JokeState): Promise<{ jokes: string[] }> => {
  const chain = ChatPromptTemplate.fromTemplate("Tell a joke about {subject}.").pipe(llm);
  const response = await chain.invoke({ subject: state.subject });
  return { jokes: [response.content as string] };
};

const continueToJokes = (state: typeof OverallState.State) =>
  state.subjects.map((subject) => new Send("generateJoke", { subject }));

const bestJoke = async (state: typeof OverallState.State): Promise<typeof OverallState.Update> => {
  const response = await llm
    .withStructuredOutput(z.object({ id: z.number() }), { name: "best" })
    .invoke(`Pick the best: ${state.jokes.join("\n")}`);
  return { best: state.jokes[response.id] };
};

const app = new StateGraph(OverallState)
  .addNode("generateSubjects", generateSubjects)
  .addNode("generateJoke", generateJoke)
  .addNode("bestJoke", bestJoke)
  .addEdge(START, "generateSubjects")
  .addConditionalEdges("generateSubjects", continueToJokes)
  .addEdge("generateJoke", "bestJoke")
  .addEdge("bestJoke", END)
  .compile();

for await (const values of await app.stream({ topic: "animals" }, { streamMode: "values" })) {
  console.log(values.subjects, values.jokes, values.best);
}
