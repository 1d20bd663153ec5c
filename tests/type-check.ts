import { fileURLToPath } from "node:url";
import ts from "typescript";

/** The workspace's folder, with a final slash. */
export const root = fileURLToPath(new URL("..", import.meta.url));

const formatHost: ts.FormatDiagnosticsHost = {
  getCanonicalFileName: (name) => name,
  getCurrentDirectory: () => root,
  getNewLine: () => "\n",
};

/** Compiles the files as one program, with the workspace's options. Gives a function for each file's errors. */
export function typeCheck(files: string[]): (file: string) => string {
  const { config } = ts.readConfigFile(`${root}tsconfig.base.json`, ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent({ ...config, files }, ts.sys, root);
  const program = ts.createProgram(files, { ...options, moduleDetection: ts.ModuleDetectionKind.Force });
  return (file) => {
    const source = program.getSourceFile(file);
    if (!source) throw new Error(`${file} is not among the compiled files.`);
    const errors = [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)];
    return ts.formatDiagnostics(errors, formatHost);
  };
}
