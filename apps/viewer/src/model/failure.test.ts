import { Annotation, START, StateGraph } from "pawl";
import { expect, it } from "vitest";
import { traced } from "../fixtures/traced.ts";
import { innermostFailure } from "./failure.ts";

const one = (name, run) =>
  new StateGraph(Annotation.Root({ n: Annotation })).addNode(name, run).addEdge(START, name).compile();

const fail = (message) => () => Promise.reject(new Error(message));
const [broken, sound] = [one("broken", fail("No route")), one("sound", () => ({}))];

it.each([
  ["passes on", "broken", () => broken.invoke({})],
  ["puts in other words", "broken", () => broken.invoke({}).catch(fail("Could not plan"))],
  [
    "handles, before one of its own",
    "outer",
    () =>
      broken
        .invoke({})
        .catch(() => sound.invoke({}))
        .then(fail("Late")),
  ],
])("of a failure that a task %s, takes %s for the cause", async (_, cause, run) => {
  const graph = one("outer", run);
  const { config, view } = traced(graph);
  await expect(graph.invoke({}, config)).rejects.toThrow();
  expect(innermostFailure(view().last.tasks[0]).name).toBe(cause);
});
