/** What the two runtimes are not expected to share: ids, times, and the order in which a step's tasks end. */
const ID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{32}/g;
const LEFT_OUT = ["timestamp", "ls_integration", "lg_name"];

function canonical(value) {
  if (typeof value === "string") return value.replace(ID, "id");
  if (Array.isArray(value)) return value.map(canonical);
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value)
    .filter(([key, part]) => part !== undefined && !LEFT_OUT.includes(key))
    .map(([key, part]) => [key, key === "__interrupt__" ? part.map(text).sort() : canonical(part)])
    .filter(([key, part]) => key !== "metadata" || Object.keys(part).length > 0);
  return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

export const text = (value) => JSON.stringify(canonical(value));

/** The outermost graph's states in order, each with the set of chunks, of any depth, that came before it. */
export async function streamedSteps(stream) {
  const steps = [];
  let chunks = [];
  for await (const [ns, mode, data] of await stream) {
    if (ns.length === 0 && mode === "values" && !data.__interrupt__) {
      steps.push({ chunks: chunks.sort(), values: canonical(data) });
      chunks = [];
    } else chunks.push(text([ns, mode, data]));
  }
  return [...steps, { chunks: chunks.sort() }];
}

/** A result, or the name of the first error. LangGraph.js wraps errors that come at the same moment in one. */
export const settled = (work) => work().then(canonical, (error) => ({ threw: (error.errors?.[0] ?? error).name }));
