import { Annotation, type BaseStore, START, StateGraph } from "@pawl/graph";
import { expect, test } from "vitest";
import { InMemoryStore } from "../in-memory/in-memory-store.ts";

const inNode = (use: (store: BaseStore) => Promise<unknown>): Promise<unknown> =>
  new StateGraph(Annotation.Root({ unused: Annotation<string>() }))
    .addNode("use", async (_, { store }) => void (await use(store as BaseStore)))
    .addEdge(START, "use")
    .compile({ store: new InMemoryStore() })
    .invoke({});

const USES: Record<string, (store: BaseStore, namespace: string[]) => Promise<unknown>> = {
  put: (store, namespace) => store.put(namespace, "k", {}),
  get: (store, namespace) => store.get(namespace, "k"),
  delete: (store, namespace) => store.delete(namespace, "k"),
  search: (store, namespace) => store.search(namespace),
  listNamespaces: (store, prefix) => store.listNamespaces({ prefix }),
};

test.each(Object.entries(USES))("a node's %s refuses a label whose value was missing", async (_, use) => {
  const refused = inNode((store) => use(store, ["notes", "user-undefined"]));
  await expect(refused).rejects.toMatchObject({ code: "INVALID_NAMESPACE", namespace: ["notes", "user-undefined"] });
  await inNode((store) => use(store, ["notes", "undefined-behaviour"]));
});

test("nothing is stored under such a label from outside a run either, nor is the rest of its batch", async () => {
  const store = new InMemoryStore();
  const puts = ["user-ada", "user-"].map((label) => ({ namespace: [label], key: "k", value: {} }));
  await expect(store.batch(puts)).rejects.toThrow('"user-"');
  expect(await store.listNamespaces()).toEqual([]);
});
