export const on = <Id extends string | number>(thread_id: Id) => ({ configurable: { thread_id }, recursionLimit: 200 });

/** A value with each message as its fields, so that LangChain's and Pawl's compare. */
export function plain(value, ids = true) {
  if (Array.isArray(value)) return value.map((item) => plain(item, ids));
  if (typeof value?._getType === "function") {
    const { id, name, content, tool_call_id, status, artifact, usage_metadata, additional_kwargs } = value;
    const calls = value.tool_calls?.map(({ id, name, args }) => ({ id, name, args }));
    const said = { type: value._getType(), name, content, tool_call_id, calls };
    const { response_metadata } = value;
    return ids ? { ...said, id, status, artifact, usage_metadata, additional_kwargs, response_metadata } : said;
  }
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, plain(member, ids)]));
}

/** The interrupts that are open. LangGraph.js still lists one after its task has finished. */
export const openIn = ({ tasks }) =>
  tasks
    .flatMap(({ result, interrupts }) => (result === undefined ? interrupts : []))
    .sort((a, b) => (JSON.stringify(a.value) < JSON.stringify(b.value) ? -1 : 1));

/** All that a snapshot says, with its ids. `age` is its place in the history. Tasks are sorted, as LangGraph.js lists them in the order of their nodes. */
export function whole({ values, tasks, metadata, config, parentConfig, createdAt }, age = 0) {
  const { counters_since_delta_snapshot: _counters, delta_writes_versioned: _versioned, parents, ...rest } = metadata;
  return {
    values: plain(values ?? null),
    tasks: tasks
      .map(({ id, name, interrupts, result, error }) => ({
        id,
        name,
        interrupts: age === 0 && result ? [] : interrupts,
        error: error?.message,
      }))
      .sort((a, b) => (a.id < b.id ? -1 : 1)),
    metadata: rest,
    id: config.configurable.checkpoint_id,
    parent: parentConfig?.configurable.checkpoint_id,
    createdAt,
  };
}

export async function historyOf(graph, config) {
  const all = [];
  for await (const snapshot of graph.getStateHistory(config)) all.push(snapshot);
  return all;
}
