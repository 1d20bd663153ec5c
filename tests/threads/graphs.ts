import { Annotation, Command, MemorySaver, START, StateGraph } from "pawl";
import { PostgresSaver } from "pawl/postgres";
import { SqliteSaver } from "pawl/sqlite";
import { freshName } from "../../packages/storage/src/sql/postgres.fixture.ts";
import { closedAfterTest, postgresUrl, sqlitePath } from "./databases.ts";

export const State = Annotation.Root({
  log: Annotation({ reducer: (a, b) => [...a, ...b], default: () => [] }),
  data: Annotation,
});

export const thread = { configurable: { thread_id: "t" } };
export const say = (word) => () => ({ log: [word] });
export const resume = (answer) => new Command({ resume: answer });

/** Nodes that run one after another. */
export const chain = (nodes) => new StateGraph(State).addSequence(nodes).addEdge(START, Object.keys(nodes)[0]);

/** Nodes that run in one step. */
export const fan = (nodes) => new StateGraph(State).addNode(nodes).addConditionalEdges(START, () => Object.keys(nodes));

export async function historyOf(graph, config = thread, options = undefined) {
  const all = [];
  for await (const snapshot of graph.getStateHistory(config, options)) all.push(snapshot);
  return all;
}

/** Each back end, with a function that gives an empty saver for the running test. */
export const SAVERS = [
  ["memory", async () => new MemorySaver()],
  ["SQLite", async () => closedAfterTest(SqliteSaver.fromConnString(sqlitePath()))],
  [
    "PostgreSQL",
    async () => closedAfterTest(PostgresSaver.fromConnString(await postgresUrl(), { schema: freshName() })),
  ],
];
