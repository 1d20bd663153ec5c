import { once } from "node:events";
import { listen, loadProject, type ServeFlags } from "./serve.ts";

/** What a server process tells `pawl dev`. It listens only once it is sent a port. */
export type DevMessage = { type: "file"; file: string } | { type: "loaded" } | { type: "listening"; port: number };

const tell = (message: DevMessage): void => void (process.connected && process.send?.(message));

/** Serves one version of the project in its own process, until `pawl dev` disconnects. */
export async function devServer(flags: ServeFlags): Promise<void> {
  let server: ReturnType<typeof listen> | undefined;
  async function stop(): Promise<void> {
    await (await server)?.close({ graceMs: 0 });
    process.exit(0);
  }
  process.once("disconnect", stop);
  // Ctrl+C reaches this process too. Ignore it, and stop when `pawl dev` disconnects.
  process.on("SIGINT", () => {});

  const options = await loadProject(flags, (file) => tell({ type: "file", file }));
  tell({ type: "loaded" });
  const [port] = await once(process, "message");
  server = listen({ ...options, port, handleSignals: false });
  tell({ type: "listening", port: Number(new URL((await server).url).port || 80) });
}
