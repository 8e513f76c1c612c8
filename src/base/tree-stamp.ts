import { readdirSync, type Stats, statSync } from 'node:fs';

/** Two edits this close together may get the same file time. */
const CLOCK_GRAIN_MS = 2000;

/**
 * Tells whether anything in a folder has changed, at one `stat` for each file. It lists folders only
 * after a change, since a file that comes or goes changes its folder's time.
 */
export class TreeStamp {
  readonly #root: string;
  readonly #shouldEnter: (parts: string[]) => boolean;
  #changeTimes: [path: string, time: number | undefined][] = [];
  #isSettled = false;

  constructor(root: string, shouldEnter: (parts: string[]) => boolean) {
    this.#root = root;
    this.#shouldEnter = shouldEnter;
  }

  /** Whether anything may have changed since `take`. */
  isStale(): boolean {
    return (
      !this.#isSettled || this.#changeTimes.some(([path, time]) => statOf(path)?.ctimeMs !== time)
    );
  }

  take(): void {
    this.#changeTimes = [];
    this.#isSettled = true;
    this.#visit(this.#root, []);
  }

  #visit(path: string, parts: string[]): void {
    const stats = statOf(path);
    const isFolder = stats?.isDirectory();
    if (isFolder && parts.length > 0 && !this.#shouldEnter(parts)) return;
    this.#changeTimes.push([path, stats?.ctimeMs]);
    if (stats && Date.now() - stats.ctimeMs < CLOCK_GRAIN_MS) this.#isSettled = false;
    if (!isFolder) return;
    try {
      for (const entry of readdirSync(path, { withFileTypes: true })) {
        const inside = [...parts, entry.name];
        // A folder that is passed over does not even cost a `stat`.
        if (entry.isDirectory() && !this.#shouldEnter(inside)) continue;
        this.#visit(`${path}/${entry.name}`, inside);
      }
    } catch {
      this.#isSettled = false;
    }
  }
}

/** What cannot be read is for the reader to report. */
function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
