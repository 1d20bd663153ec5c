import { Rolldown } from "tsdown";

/** The kinds of expression in which a bundler may see a side effect, such as a call, a spread or a getter. */
const COMPUTED = /^(Call|New|Object|Array|Member|Binary|TaggedTemplate)Expression$/;

/** Bundlers already know these to be harmless. */
const hasOnlyLiterals = (code: string): boolean => !/[(.`]/.test(code);

function withPureConstants(code: string, { body }: ReturnType<Rolldown.PluginContext["parse"]>): string {
  const edited = new Rolldown.RolldownMagicString(code);
  for (const statement of body) {
    if (statement.type !== "VariableDeclaration") continue;
    for (const { id, init } of statement.declarations) {
      if (!init || !COMPUTED.test(init.type)) continue;
      const text = code.slice(init.start, init.end);
      if (hasOnlyLiterals(text) || /\bawait\b/.test(text)) continue;
      const start = code.indexOf("= ", id.end) + "= ".length;
      edited.appendRight(start, "/* @__PURE__ */ (() => (").prependLeft(init.end, "))()");
    }
  }
  return edited.toString();
}

/**
 * Lets a user's bundler drop each top-level constant that the program does not use, with all that it refers to. So
 * the value of such a constant must not do anything that other code relies on: use a statement for that.
 */
export const pureConstants: Rolldown.Plugin = {
  name: "pure-constants",
  // In an earlier hook, the build would simplify the wrappers away again.
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type !== "chunk" || !file.fileName.endsWith(".js")) continue;
      file.code = withPureConstants(file.code, this.parse(file.code));
    }
  },
};
