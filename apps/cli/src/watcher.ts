import { existsSync, watch } from "node:fs";
import { dirname, join } from "node:path";

/** An editor's save is several events, and a checkout many. */
const SETTLE_MS = 100;

const SOURCE = /\.([cm]?[jt]sx?|json)$/;

/** Watches files through their folders, since an editor often saves by replacing the file. */
export class Watcher {
  readonly #files = new Set<string>();
  readonly #folders = new Set<string>();
  readonly #onChange: (file: string) => void;
  #timer: NodeJS.Timeout | undefined;
  /** Whether any source file in those folders counts, as when an import is missing. */
  wide = false;

  constructor(onChange: (file: string) => void) {
    this.#onChange = onChange;
  }

  add(file: string): void {
    this.#files.add(file);
    const folder = dirname(file);
    if (this.#folders.has(folder) || !existsSync(folder)) return;
    this.#folders.add(folder);
    const watcher = watch(folder, (_, name) => {
      // A watch does not follow a folder that is removed and made again.
      if (!existsSync(folder)) forget();
      this.#changed(join(folder, name ?? ""));
    });
    const forget = (): void => {
      watcher.close();
      this.#folders.delete(folder);
    };
    watcher.on("error", forget);
  }

  #changed(file: string): void {
    if (!this.#files.has(file) && !(this.wide && SOURCE.test(file))) return;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#onChange(file), SETTLE_MS);
  }
}
