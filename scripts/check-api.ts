// Compares the public API with its listing in api.txt. With --write, updates the listing.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import ts from "typescript";

const LISTING = "api.txt";

const { values } = parseArgs({ options: { write: { type: "boolean" } } });
const entries = readdirSync("src")
  .filter((file) => file.endsWith(".ts"))
  .map((file) => `src/${file}`);
const { options } = ts.parseJsonConfigFileContent(
  ts.readConfigFile("tsconfig.json", ts.sys.readFile).config,
  ts.sys,
  ".",
);
const program = ts.createProgram(entries, options);
const checker = program.getTypeChecker();

const isOwn = (symbol: ts.Symbol): boolean =>
  symbol.declarations?.some((declaration) => {
    const hidden = ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.NonPublicAccessibilityModifier;
    return !hidden && !declaration.getSourceFile().fileName.includes("node_modules");
  }) ?? false;

/** The public members of a type that Pawl declares, an optional one with "?". */
function membersOf(type: ts.Type): string[] {
  return checker
    .getPropertiesOfType(type)
    .filter((member) => isOwn(member) && /^(?!__@|#)/.test(member.name))
    .map((member) => `.${member.name}${member.flags & ts.SymbolFlags.Optional ? "?" : ""}`);
}

/** Each call signature's parameters, with the keys of those that are options. */
function callsOf(signatures: readonly ts.Signature[]): string[] {
  return signatures.map(({ parameters }) => {
    const described = parameters.map((parameter) => {
      const declaration = parameter.valueDeclaration as ts.ParameterDeclaration | undefined;
      const optional = declaration !== undefined && checker.isOptionalParameter(declaration) ? "?" : "";
      const type = checker.getNonNullableType(checker.getTypeOfSymbol(parameter));
      const keys = /options|params|^__/i.test(parameter.name) ? membersOf(type).sort() : [];
      return (keys.length > 0 ? `{ ${keys.join(", ").replaceAll(".", "")} }` : parameter.name) + optional;
    });
    return `(${described.join(", ")})`;
  });
}

function linesOf(entry: string, exported: ts.Symbol): string[] {
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  const typeOnly =
    exported.declarations?.some(ts.isTypeOnlyExportDeclaration) || !(symbol.flags & ts.SymbolFlags.Value);
  const value = typeOnly ? undefined : checker.getTypeOfSymbol(symbol);
  const calls = callsOf([...(value?.getCallSignatures() ?? []), ...(value?.getConstructSignatures() ?? [])]);
  const members = symbol.flags & ts.SymbolFlags.Type ? membersOf(checker.getDeclaredTypeOfSymbol(symbol)) : [];
  const head = `${entry} ${typeOnly ? "type " : ""}${exported.name}`;
  return [...new Set(calls.length > 0 ? calls : [""]), ...members.sort()].map((tail) => head + tail);
}

const current = entries.flatMap((file) => {
  const entry = file.replace(/^src\/(.*)\.ts$/, "pawl/$1").replace("/index", "");
  const module = checker.getSymbolAtLocation(program.getSourceFile(file) as ts.SourceFile) as ts.Symbol;
  const exports = checker.getExportsOfModule(module).sort((a, b) => (a.name < b.name ? -1 : 1));
  return exports.flatMap((exported) => linesOf(entry, exported));
});

if (values.write) writeFileSync(LISTING, `${current.join("\n")}\n`);
const listed = readFileSync(LISTING, "utf8").trim().split(/\r?\n/);
const lacking = (lines: string[], others: string[]): string[] => lines.filter((line) => !others.includes(line));
const changes = [
  ...lacking(listed, current).map((line) => `- ${line}`),
  ...lacking(current, listed).map((line) => `+ ${line}`),
];
if (changes.length > 0) {
  console.error(changes.join("\n"));
  console.error(
    `\nThe public API differs from ${LISTING}. A program that follows a release's user docs must keep working.`,
  );
  console.error("Break what those docs show only where users gain, with the upgrade step in CHANGELOG.md.");
  console.error("Everything else may change freely. To accept the change, run: npm run check:api -- --write");
  process.exit(1);
}
console.log(`The public API matches ${LISTING}.`);
