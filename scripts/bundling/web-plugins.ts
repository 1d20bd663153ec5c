// What makes the web build differ from Node's.
import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { transform } from "esbuild";
import { Rolldown } from "tsdown";

const PLATFORM = resolve("packages/base/src/platform");
const WEB = resolve(PLATFORM, "web");

/** Replaces each file of the platform folder by the one of the same name in its `web` folder. */
export const webPlatform: Rolldown.Plugin = {
  name: "web-platform",
  resolveId: {
    filter: { id: /^\..*\.ts$/ },
    handler(specifier, importer = "") {
      const file = resolve(dirname(importer), specifier);
      const replacement = file.replace(PLATFORM, WEB);
      return dirname(file) === PLATFORM && existsSync(replacement) ? replacement : undefined;
    },
  },
};

const PROMISE_METHODS = new Set<unknown>(["then", "catch", "finally"]);

type Node = Record<string, unknown> & { type: string; start: number; end: number };

/** The arguments of every `then`, `catch` and `finally` call in a syntax tree. */
function* promiseCallbacks(tree: unknown): Generator<Node> {
  if (typeof tree !== "object" || tree === null) return;
  const call = tree as { type?: string; callee?: { property?: { name?: string } }; arguments: Node[] };
  if (call.type === "CallExpression" && PROMISE_METHODS.has(call.callee?.property?.name)) {
    yield* call.arguments.filter(({ type }) => type !== "SpreadElement");
  }
  for (const child of Object.values(tree)) yield* promiseCallbacks(child);
}

const WITHOUT_AWAIT = { "async-await": false, "async-generator": false, "for-await": false };

/**
 * Carries async context through Pawl's own code on a host that has none. esbuild rewrites each `await` as a `then`, and
 * each promise callback is then bound to the context in which it was attached.
 */
export const contextThroughAwaits: Rolldown.Plugin = {
  name: "context-through-awaits",
  transform: {
    filter: { id: { include: /packages[\\/].*(?<!\.d)\.ts$/, exclude: /node_modules/ } },
    async handler(source) {
      if (!/\basync\b|\.(then|catch|finally)\b/.test(source)) return undefined;
      // A bundler lets an optional package be missing only if it sees the `await`. Such files use no context.
      if (source.includes("/* turbopackOptional")) return undefined;
      const tsconfigRaw = { compilerOptions: { verbatimModuleSyntax: true } };
      const { code } = await transform(source, { loader: "ts", tsconfigRaw, supported: WITHOUT_AWAIT });
      const edited = new Rolldown.RolldownMagicString(code);
      for (const { start, end } of promiseCallbacks(this.parse(code))) {
        edited.appendRight(start, "__keepContext(").prependLeft(end, ")");
      }
      const from = JSON.stringify(resolve(WEB, "async-context.ts"));
      return { code: `import { keepContext as __keepContext } from ${from};\n${edited.toString()}`, moduleType: "js" };
    },
  },
};
