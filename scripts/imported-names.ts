import ts from "typescript";

/** A value or type that a file imports or re-exports. `name` is "*" where it takes the whole module. */
export interface ImportedName {
  from: string;
  name: string;
  typeOnly: boolean;
}

type Bindings = ts.NamedImportBindings | ts.NamedExportBindings | undefined;

function namesIn(specifier: ts.Node | undefined, bindings: Bindings, typeOnly: boolean): ImportedName[] {
  if (specifier === undefined || !ts.isStringLiteral(specifier)) return [];
  const from = specifier.text;
  if (bindings === undefined || !("elements" in bindings)) return [{ from, name: "*", typeOnly }];
  return bindings.elements.map(({ isTypeOnly, propertyName, name }) => ({
    from,
    name: (propertyName ?? name).text,
    typeOnly: typeOnly || isTypeOnly,
  }));
}

function namesTakenBy(node: ts.Node): ImportedName[] {
  if (ts.isExportDeclaration(node)) return namesIn(node.moduleSpecifier, node.exportClause, node.isTypeOnly);
  if (ts.isImportDeclaration(node) && node.importClause) {
    const { importClause } = node;
    return namesIn(node.moduleSpecifier, importClause.namedBindings, ts.isTypeOnlyImportDeclaration(importClause));
  }
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) {
    return namesIn(node.arguments[0], undefined, false);
  }
  return [];
}

/** What a source file takes from other modules, under the names that those modules give it. */
export function importedNames(source: string): ImportedName[] {
  const names: ImportedName[] = [];
  function visit(node: ts.Node): void {
    names.push(...namesTakenBy(node));
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile("source.ts", source, ts.ScriptTarget.Latest));
  return names;
}
