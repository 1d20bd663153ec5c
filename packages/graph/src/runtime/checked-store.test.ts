import { expect, test } from "vitest";
import { Annotation, type BaseStore, getStore, START, StateGraph } from "../index.ts";

/** A store that knows nothing of versions. */
class Own {
  readonly #written: unknown[] = [];
  put = async (_: string[], key: string) => void this.#written.push(key);
  delete = this.put;
  batch = async (operations: { key: string }[]) => operations.map(({ key }) => this.#written.push(key));
  written(): unknown[] {
    return this.#written;
  }
}

const using = (store: object, work: (store: BaseStore) => Promise<unknown>) =>
  new StateGraph(Annotation.Root({ done: Annotation<boolean> }))
    .addNode("work", () => work(getStore() as BaseStore).then(() => ({ done: true })))
    .addEdge(START, "work")
    .compile({ store: store as BaseStore })
    .invoke({});

test.each<[string, (store: BaseStore) => Promise<unknown>]>([
  ["put", (store) => store.put(["n"], "k", {}, undefined, { ifVersion: null })],
  ["delete", (store) => store.delete(["n"], "k", { ifVersion: "1" })],
  ["batch", (store) => store.batch([{ namespace: ["n"], key: "k", value: {}, options: { ifVersion: null } }])],
])("a conditional %s reaches only a store that has versions", async (_, write) => {
  const [without, versioned] = [new Own(), Object.assign(new Own(), { supportsVersions: true })];
  await expect(using(without, write)).rejects.toThrow("supportsVersions");
  await using(versioned, write);
  expect([without.written(), versioned.written()]).toEqual([[], ["k"]]);
});

test("a store without versions keeps its class, its own methods and its plain writes", async () => {
  await using(Object.freeze(new Own()), async (store) => {
    await store.put(["n"], "k", {}, undefined, { ttl: 1 });
    expect(store instanceof Own && store.written()).toEqual(["k"]);
  });
});
