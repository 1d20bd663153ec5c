// @vitest-environment jsdom
import fc from "fast-check";
import mermaid from "mermaid";
import { expect, test } from "vitest";
import { Annotation, END, START, StateGraph } from "../index.ts";

const State = Annotation.Root({ n: Annotation });
const idle = () => undefined;
const chain = (names, node = idle) =>
  new StateGraph(State).addSequence(names.map((name) => [name, node])).addEdge(START, names[0]);
const edgesOf = ({ edges }) => edges.map((e) => `${e.source} ${e.conditional ? "?" : "-"}${e.data ?? ""} ${e.target}`);

/** The labels of a flowchart as Mermaid's own parser reads them and a page shows them. */
async function parse(text) {
  await mermaid.parse(text);
  const { db } = await mermaid.mermaidAPI.getDiagramFromText(text);
  const shown = (label) => {
    const element = document.createElement("div");
    element.innerHTML = label.replaceAll("ﬂ°°", "&#").replaceAll("¶ß", ";");
    return element.children.length === 0 ? element.textContent : `markup: ${label}`;
  };
  return {
    nodes: [...db.getVertices().values()].map(({ text }) => shown(text)),
    edges: db.getEdges().map(({ text }) => shown(text)),
    groups: db.getSubGraphs().map(({ title }) => shown(title)),
  };
}

test("a drawing has static, joined, routed and declared edges", async () => {
  const graph = chain(["a", "b"])
    .addNode("c", idle, { ends: ["a"], metadata: { team: "x" } })
    .addEdge(["a", "b"], "c")
    .addConditionalEdges("b", () => "stop", { stop: END, a: "a" })
    .compile({ interruptBefore: ["c"] });
  const json = JSON.parse(JSON.stringify(await graph.getGraphAsync()));
  expect(edgesOf(json)).toEqual(["__start__ - a", "a - b", "a - c", "b - c", "b ?stop __end__", "b ? a", "c ? a"]);
  expect(json.nodes.map(({ id }) => id)).toEqual([START, "a", "b", "c", END]);
  expect(json.nodes[3].metadata).toEqual({ team: "x", __interrupt: "before" });
});

test("xray opens subgraphs, to a depth if given", async () => {
  const graph = chain(["outer"], chain(["middle"], chain(["inner"]).compile()).compile()).compile();
  expect(Object.keys(graph.getGraph().nodes)).toEqual([START, "outer", END]);
  expect(edgesOf(graph.getGraph({ xray: 1 }))).toEqual([
    "__start__ - outer:__start__",
    "outer:__start__ - outer:middle",
    "outer:middle - outer:__end__",
    "outer:__end__ - __end__",
  ]);
  const drawn = await parse(graph.getGraph({ xray: true }).drawMermaid());
  expect(drawn.groups).toEqual(["middle", "outer"]);
  expect(drawn.nodes).toContain("inner");
});

async function expectNamesKept(names) {
  const graph = chain(names).addConditionalEdges(names[0], () => END, { [`${names[0]}?`]: END });
  const { nodes, edges } = await parse(graph.compile().getGraph().drawMermaid());
  expect(nodes.toSorted()).toEqual(["START", ...names, "END"].sort());
  expect(edges).toContain(`${names[0]}?`);
}

test("Mermaid parses awkward names, and shows them as given", async () => {
  const names = ["get [x]", "fetch (v2)", "end", "subgraph", 'say "hi"', "<img src=x>", "a\nb", "#35;", "%%{init}%%"];
  await expectNamesKept([
    ...names,
    "`code`",
    "call_model",
    "_x_",
    "style a fill:#f00;",
    "$$x$$",
    "查询 🔧",
    "a-->b",
    "direction LR",
  ]);
});

test("Mermaid parses any printable name", async () => {
  const names = fc.uniqueArray(
    fc.string({ minLength: 1 }).filter((name) => !/^__.*__$/.test(name)),
    { minLength: 1, maxLength: 5 },
  );
  await fc.assert(fc.asyncProperty(names, expectNamesKept), { seed: 2, numRuns: 60 });
});
