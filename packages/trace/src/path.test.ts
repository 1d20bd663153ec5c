// @vitest-environment jsdom
import { END, interrupt, START, StateGraph } from "@pawl/graph";
import { MemorySaver } from "@pawl/savers";
import mermaid from "mermaid";
import { expect, test } from "vitest";
import { Log } from "../fixtures/traces.ts";
import { trackPath } from "./path.ts";

const idle = () => ({});

/** The nodes and edges that Mermaid's own parser finds marked. */
async function marked(graph, path, xray) {
  const text = graph.getGraph({ xray }).drawMermaid({ path });
  await mermaid.parse(text);
  const { db } = await mermaid.mermaidAPI.getDiagramFromText(text);
  const name = (id) => db.getVertices().get(id).text;
  const having = (status) =>
    [...db.getVertices().values()]
      .filter(({ classes, text }) => classes.includes(status) && !/^n\d/.test(text))
      .map(({ text }) => text);
  return {
    done: having("done"),
    paused: having("paused"),
    failed: having("failed"),
    groups: db.getSubGraphs().map(({ title, classes }) => `${title} ${classes}`),
    edges: db.getEdges().flatMap(({ start, end, style }) => (style ? `${name(start)}>${name(end)}` : [])),
  };
}

async function run(last) {
  const inner = new StateGraph(Log)
    .addNode("x", idle)
    .addNode("y", idle)
    .addConditionalEdges(START, () => "x", ["x", "y"])
    .compile();
  const graph = new StateGraph(Log)
    .addNode("sub", inner)
    .addNode("last", last)
    .addNode("other", idle)
    .addEdge(START, "sub")
    .addConditionalEdges("sub", () => "go", { go: "last", no: "other", stop: END })
    .compile({ checkpointer: new MemorySaver() });
  const path = trackPath();
  await graph.invoke({}, { listeners: [path], configurable: { thread_id: "t" } }).catch(() => {});
  return [graph, path];
}

test("the nodes and edges that a run took are marked, inside subgraphs too", async () => {
  const [graph, path] = await run(idle);
  expect(await marked(graph, path, false)).toMatchObject({
    done: ["START", "sub", "last", "END"],
    edges: ["START>sub", "sub>last", "last>END"],
  });
  expect(await marked(graph, path, true)).toMatchObject({
    groups: ["sub done"],
    edges: ["START>START", "START>x", "x>END", "END>last", "last>END"],
  });
});

test.for([
  ["failed", () => Promise.reject(new Error("no"))],
  ["paused", () => interrupt("?")],
])("the path ends at a node that %s", async ([status, last]) => {
  const [graph, path] = await run(last);
  expect(await marked(graph, path, false)).toMatchObject({ [status]: ["last"], edges: ["START>sub", "sub>last"] });
});

test("an empty path marks nothing", async () => {
  const [graph] = await run(idle);
  expect(await marked(graph, trackPath(), true)).toMatchObject({ done: [], edges: [] });
});
