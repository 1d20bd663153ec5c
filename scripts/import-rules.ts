import { isBuiltin } from "node:module";
import { posix } from "node:path";
import ts from "typescript";
import { folderCycles } from "./folder-cycles.ts";
import { type ImportedName, importedNames } from "./imported-names.ts";

/** The packages that each package may import. */
const LAYOUT: Record<string, string[]> = {
  base: [],
  graph: ["base"],
  messages: ["base", "graph"],
  models: ["base", "graph", "messages"],
  langchain: ["base", "graph", "messages", "models", "tools", "storage", "savers", "memory", "agent"],
  tools: ["base", "graph", "messages", "models"],
  storage: ["base", "graph", "messages"],
  savers: ["base", "graph", "messages", "storage"],
  memory: ["base", "graph", "messages", "models", "storage"],
  trace: ["base", "graph", "messages"],
  agent: ["base", "graph", "messages", "models", "tools"],
  mcp: ["base", "graph", "messages", "tools", "agent"],
  otel: ["base", "graph", "messages"],
  chat: ["base", "graph", "messages"],
  server: [
    "base",
    "graph",
    "messages",
    "chat",
    "models",
    "tools",
    "storage",
    "savers",
    "memory",
    "agent",
    "trace",
    "langchain",
    "replay",
  ],
  replay: ["base", "graph", "messages", "models", "tools", "storage", "savers", "memory"],
  import: ["base", "graph", "messages", "models", "storage", "savers", "memory", "server"],
};

/** The packages that must run on any host. Only `PLATFORM` knows which one that is. */
const CORE = ["base", "graph", "messages", "tools", "models", "agent", "chat", "langchain"];
const PLATFORM = "packages/base/src/platform/";

/** Tests and their fixtures are not shipped, so they may use any package, LangChain's included. */
const NOT_SHIPPED = /\.test(-d)?\.tsx?$|\.fixture\.ts$|\/fixtures\//;

/** These make schemas that users put inside their own, so they use the version that the user has. */
const USERS_ZOD = ["packages/messages/src/state.ts", "packages/tools/src/define/injected.ts"];

function faultOf(file: string, specifier: string): string | undefined {
  const [area = "", name = ""] = file.split("/");
  const home = area === "src" ? "src/" : `${area}/${name}/`;
  if (specifier.startsWith(".")) {
    const stays = posix.join(posix.dirname(file), specifier).startsWith(home);
    return stays ? undefined : `a relative import must stay inside ${home}`;
  }
  // The viewer runs in a browser, where the rest of that package cannot.
  if (home === "apps/viewer/" && specifier === "@pawl/trace/format") return undefined;
  if (home === "packages/trace/" && ["@pawl/base/usage", "@pawl/base/fold-case"].includes(specifier)) return undefined;
  if (NOT_SHIPPED.test(file) && specifier.endsWith(".fixture")) return undefined;
  if (/^@pawl\/[^/]+\//.test(specifier)) return "import a package only by its name, as @pawl/NAME";
  if (NOT_SHIPPED.test(file)) return undefined;
  if (/^(@langchain\/|langchain(\/|$))/.test(specifier)) return "only tests may import LangChain";

  if (specifier === "zod" && home !== "apps/examples/" && /^(packages|apps)$/.test(area) && !USERS_ZOD.includes(file)) {
    return 'import "zod/v4", as "zod" is zod 3 for some users';
  }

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

/** The text of each file, by its path in the workspace. */
export type Sources = ReadonlyMap<string, string>;

const packageOf = (file: string): string => file.split("/")[1] ?? "";

function hostFaults(shipped: Sources): string[] {
  return [...shipped]
    .filter(([file]) => CORE.includes(packageOf(file)) && !file.startsWith(PLATFORM))
    .flatMap(([file, source]) =>
      ts
        .preProcessFile(source, true, true)
        .importedFiles.filter(({ fileName }) => fileName.startsWith("node:") || isBuiltin(fileName))
        .map(
          ({ fileName }) => `${file} imports "${fileName}": in the core, only ${PLATFORM} may import Node's modules`,
        ),
    );
}

/** A user must be able to write the agent, so it takes from other packages only the names that an entry exports. */
function privateImportFaults(shipped: Sources, entries: readonly string[]): string[] {
  const exported = entries.flatMap(importedNames);
  const isPublic = ({ from, name, typeOnly }: ImportedName): boolean =>
    exported.some((entry) => entry.from === from && [name, "*"].includes(entry.name) && (typeOnly || !entry.typeOnly));
  return [...shipped]
    .filter(([file]) => packageOf(file) === "agent")
    .flatMap(([file, source]) =>
      importedNames(source)
        .filter((imported) => imported.from.startsWith("@pawl/") && !isPublic(imported))
        .map(({ from, name }) => `${file} imports ${name} from "${from}": no entry in src/ exports that to users`),
    );
}

/** Cycles between a package's folders, Node's modules in the core, and private names in the agent. */
export function layeringFaults(sources: Sources): string[] {
  const files = [...sources].filter(([file]) => !NOT_SHIPPED.test(file));
  const shipped = new Map(files.filter(([file]) => /^packages\/[^/]+\/src\//.test(file)));
  const entries = files.filter(([file]) => /^src\/[^/]+\.ts$/.test(file)).map(([, source]) => source);
  return [
    ...folderCycles(shipped).map((imports) => `Folders import each other in a cycle: ${imports.join("; ")}`),
    ...hostFaults(shipped),
    ...privateImportFaults(shipped, entries),
  ];
}
