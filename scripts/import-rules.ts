import { posix } from "node:path";
import ts from "typescript";

/** The packages that each package may import. */
const LAYOUT: Record<string, string[]> = {
  base: [],
  graph: ["base"],
  messages: ["base", "graph"],
  models: ["base", "graph", "messages"],
  langchain: ["base", "graph", "messages", "models"],
  tools: ["base", "graph", "messages", "models"],
  storage: ["base", "graph", "messages"],
  savers: ["base", "graph", "messages", "storage"],
  memory: ["base", "graph", "messages", "models", "storage"],
  trace: ["base", "graph", "messages"],
  agent: ["base", "graph", "messages", "models", "tools"],
  mcp: ["base", "graph", "messages", "tools"],
  otel: ["base", "graph", "messages"],
  chat: ["base", "graph", "messages"],
  server: ["base", "graph", "messages", "models", "tools", "storage", "savers", "memory", "agent", "trace"],
};

/** Tests and their fixtures are not shipped, so they may use any package, LangChain's included. */
const NOT_SHIPPED = /\.test(-d)?\.tsx?$|\.fixture\.ts$|\/fixtures\//;

function faultOf(file: string, specifier: string): string | undefined {
  const [area = "", name = ""] = file.split("/");
  const home = area === "src" ? "src/" : `${area}/${name}/`;
  if (specifier.startsWith(".")) {
    const stays = posix.join(posix.dirname(file), specifier).startsWith(home);
    return stays ? undefined : `a relative import must stay inside ${home}`;
  }
  // The viewer runs in a browser, where the rest of that package cannot.
  if (home === "apps/viewer/" && specifier === "@pawl/trace/format") return undefined;
  if (NOT_SHIPPED.test(file) && specifier.endsWith(".fixture")) return undefined;
  if (/^@pawl\/[^/]+\//.test(specifier)) return "import a package only by its name, as @pawl/NAME";
  if (NOT_SHIPPED.test(file)) return undefined;
  if (/^(@langchain\/|langchain(\/|$))/.test(specifier)) return "only tests may import LangChain";

  const target = specifier.match(/^@pawl\/(.+)/)?.[1];
  if (home === "apps/examples/" && target) return 'examples import from "pawl", as users do';
  if (area !== "packages") return undefined;
  if (/^pawl(\/|$)/.test(specifier)) return "a package cannot import the root package, which is built from it";
  const allowed = LAYOUT[name];
  if (!allowed) return `add ${name} to the layout in scripts/import-rules.ts`;
  if (target && !allowed.includes(target)) return `${name} may import ${allowed.join(", ") || "no other package"}`;
  return undefined;
}

/** The imports of a source file that break the layout. `file` is relative to the workspace, with forward slashes. */
export function importFaults(file: string, source: string): string[] {
  return ts.preProcessFile(source, true, true).importedFiles.flatMap(({ fileName }) => {
    const fault = faultOf(file, fileName);
    return fault ? [`${file} imports "${fileName}": ${fault}`] : [];
  });
}
