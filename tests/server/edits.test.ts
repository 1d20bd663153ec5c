import { Annotation, InMemoryStore, interrupt, START, StateGraph } from "pawl";
import { expect, test } from "vitest";
import { DATABASES, databaseForTest, serverForTest } from "./harness.ts";
import { ownStore } from "./own-store.ts";

async function open(options = {}) {
  const server = await serverForTest(options);
  async function send(method: string, path: string, body?: object, user = "ada") {
    const headers = { "content-type": "application/json", "x-user": user };
    const response = await fetch(`${server.url}/${path}`, { method, headers, body: body && JSON.stringify(body) });
    return { status: response.status, ...JSON.parse((await response.text()) || "{}") };
  }
  return { ...server, send };
}

const auth = (request: Request) => ({ identity: request.headers.get("x-user") as string });
const at = { namespace: ["users", "ada@example.com"], key: "k" };
const lookup = `store/items?${new URLSearchParams({ namespace: JSON.stringify(at.namespace), key: at.key })}`;

test.each(DATABASES)(
  "of several requests at one version, one wins, and each owner has their own (%s)",
  async (kind) => {
    const { send } = await open({ db: await databaseForTest(kind), auth });
    const race = async (if_version: string | null) => {
      const puts = [1, 2, 3, 4].map((value) => send("PUT", "store/items", { ...at, value, if_version }));
      const statuses = (await Promise.all(puts)).map(({ status }) => status);
      expect(statuses.toSorted()).toEqual([204, 409, 409, 409]);
      const item = await send("GET", lookup);
      expect(item.value).toBe(statuses.indexOf(204) + 1);
      return item.version;
    };
    const first = await race(null);
    const second = await race(first);
    expect(await send("DELETE", "store/items", { ...at, if_version: first })).toMatchObject({ code: "STORE_CONFLICT" });
    expect(await send("DELETE", "store/items", { ...at, if_version: second }, "bob")).toMatchObject({ status: 409 });
    expect(await send("DELETE", "store/items", { ...at, if_version: second })).toEqual({ status: 204 });
  },
);

test("a store without versions refuses a condition, and still keeps types", async () => {
  const store = ownStore();
  const { send } = await open({ store });
  await store.put(at.namespace, at.key, { n: 1n });
  const refusal = { status: 422, code: "STORE_HAS_NO_VERSIONS" };
  expect(await send("PUT", "store/items", { ...at, value: 2, if_version: null })).toMatchObject(refusal);
  expect(await send("DELETE", "store/items", { ...at, if_version: "0" })).toMatchObject(refusal);
  await send("PUT", "store/items", { ...at, value: { n: "2" }, keep_types: true });
  expect((await store.get(at.namespace, at.key))?.value).toEqual({ n: 2n });
});

test.each([
  ["Pawl's", () => new InMemoryStore()],
  ["one's own", ownStore],
])(
  "a search of %s store pages through names and then words, each item once, within the owner's part",
  async (_, make) => {
    const { send } = await open({ store: make(), auth });
    const put = (namespace, key, value, user?) => send("PUT", "store/items", { namespace, key, value }, user);
    await put(["a"], "by-word", "green tea");
    await put(["a"], "my-TEA", "tea");
    await put(["a"], "neither", "coffee");
    await put(["b", "teams"], "by-namespace", "none");
    await put(["a"], "tea-of-bob", "tea", "bob");
    const keys = async (query: string, page = {}) =>
      (await send("POST", "store/items/search", { query, match_names: true, ...page })).items.map(({ key }) => key);
    const pages = await Promise.all([0, 1, 2, 3].map((offset) => keys("tea", { limit: 1, offset })));
    expect(pages).toEqual([["my-TEA"], ["by-namespace"], ["by-word"], []]);
    expect(await keys("b / teams")).toEqual(["by-namespace"]);
    expect(await keys("owner")).toEqual([]);
  },
);

test("a search is hybrid on request, and refused by a store that cannot be", async () => {
  // A scripted model that knows only of drinks.
  const embeddings = (texts: string[]) => texts.map((text) => [+/tea|drink/.test(text), 1]);
  const { send } = await open({ store: new InMemoryStore({ index: { dims: 2, embeddings } }), auth });
  for (const value of ["tea", "tea zx81"]) await send("PUT", "store/items", { namespace: ["a"], key: value, value });
  const first = async (body: object) =>
    (await send("POST", "store/items/search", { query: "drink zx81", ...body })).items[0].key;
  expect(await first({})).toBe("tea");
  expect(await first({ hybrid: true })).toBe("tea zx81");
  expect(await first({ hybrid: true, match_names: true })).toBe("tea zx81");
  for (const store of [new InMemoryStore(), ownStore()]) {
    const refused = await (await open({ store })).send("POST", "store/items/search", { query: "tea", hybrid: true });
    expect(refused).toMatchObject({ status: 422, message: expect.stringContaining("hybrid") });
  }
});

test("an edit of a subgraph's state keeps the types of that state", async () => {
  const State = Annotation.Root({ order: Annotation<object> });
  const seen: unknown[] = [];
  const inner = new StateGraph(State)
    .addNode("make", () => ({ order: { total: 1n, due: new Date(0) } }))
    .addNode("ask", ({ order }) => void (seen.push(order) && interrupt("Go?")))
    .addEdge(START, "make")
    .addEdge("make", "ask")
    .compile();
  const outer = new StateGraph(State).addNode("inner", inner).addEdge(START, "inner").compile();
  const { send, client } = await open({ graphs: { outer } });
  const { thread_id } = await client.threads.create();
  await client.runs.wait(thread_id, "outer", { input: {} });
  const { values, checkpoint } = (await client.threads.getState(thread_id, undefined, { subgraphs: true })).tasks[0]
    .state;
  const edit = (total: string) =>
    send("POST", `threads/${thread_id}/state`, {
      checkpoint,
      keep_types: true,
      values: { order: { ...values.order, total } },
    });
  expect(await edit("many")).toMatchObject({
    status: 422,
    message: expect.stringContaining("order.total is a bigint"),
  });
  await edit("2");
  await client.runs.wait(thread_id, "outer", { input: null });
  expect(seen.at(-1)).toEqual({ total: 2n, due: new Date(0) });
});
