import ts from "typescript";

/** A value that a file imports or re-exports. `name` is "*" where it takes the whole module. */
export interface ImportedValue {
  from: string;
  name: string;
}

function namesIn(bindings: ts.NamedImportBindings | ts.NamedExportBindings | undefined): string[] {
  if (bindings === undefined || !("elements" in bindings)) return ["*"];
  return bindings.elements.flatMap(({ isTypeOnly, propertyName, name }) =>
    isTypeOnly ? [] : (propertyName ?? name).text,
  );
}

function namesTakenBy(node: ts.Node): [specifier: ts.Node | undefined, names: string[]] {
  if (ts.isExportDeclaration(node) && !node.isTypeOnly) return [node.moduleSpecifier, namesIn(node.exportClause)];
  if (ts.isImportDeclaration(node) && node.importClause && !ts.isTypeOnlyImportDeclaration(node.importClause)) {
    return [node.moduleSpecifier, namesIn(node.importClause.namedBindings)];
  }
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) {
    return [node.arguments[0], ["*"]];
  }
  return [undefined, []];
}

/** The values that a source file takes from other modules, under the names that those modules give them. */
export function importedValues(source: string): ImportedValue[] {
  const values: ImportedValue[] = [];
  function visit(node: ts.Node): void {
    const [specifier, names] = namesTakenBy(node);
    if (specifier && ts.isStringLiteral(specifier))
      values.push(...names.map((name) => ({ from: specifier.text, name })));
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile("source.ts", source, ts.ScriptTarget.Latest));
  return values;
}
