import { findConfig, loadEnv, readConfig } from "./config.ts";
import { Loader } from "./loader.ts";
import { isFileReference, unknownGraph } from "./references.ts";

/** The options of `draw`. */
export interface DrawFlags {
  config?: string;
  format: "mermaid" | "json";
  direction: "TD" | "LR";
  xray?: boolean;
}

/** The reference that an argument stands for, with the folder and environment in which it is loaded. */
function locate(target: string | undefined, flags: DrawFlags): { reference: string } & Parameters<typeof loadEnv>[0] {
  if (isFileReference(target)) return { reference: target, folder: process.cwd(), env: ".env" };
  const { graphs, folder, env } = readConfig(findConfig(flags.config));
  const names = Object.keys(graphs);
  const name = target ?? (names.length === 1 ? names[0] : undefined);
  if (name !== undefined && names.includes(name)) return { reference: graphs[name] as string, folder, env };
  const problem =
    target === undefined ? "Say which graph to draw" : `There is no graph named ${JSON.stringify(target)}`;
  throw unknownGraph(problem, graphs);
}

/** The text that `pawl draw` prints. */
export async function draw(target: string | undefined, flags: DrawFlags): Promise<string> {
  const { reference, folder, env } = locate(target, flags);
  loadEnv({ env, folder });
  const loader = await Loader.open(folder, [reference]);
  const drawing = (await loader.graph(reference)).getGraph({ xray: flags.xray ?? false });
  return flags.format === "json"
    ? `${JSON.stringify(drawing, null, 2)}\n`
    : drawing.drawMermaid({ direction: flags.direction });
}
