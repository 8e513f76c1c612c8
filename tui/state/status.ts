// The status line's message, and the running jobs that it shows.
import { explain } from '../../src/base/errors.ts';
import { Store } from './store.ts';

export type StatusMessage = { text: string; kind: 'done' | 'hint' | 'error' };
export type Job = { label: string; progress: string };

const MESSAGE_MS = 6000;

export class Status {
  readonly message: Store<StatusMessage | undefined> = new Store<StatusMessage | undefined>(
    undefined,
  );
  readonly jobs: Store<Job[]> = new Store<Job[]>([]);

  readonly #running = new Set<Promise<unknown>>();
  #timer: NodeJS.Timeout | undefined;

  /** An error stays until the next key. Anything else also goes by itself. */
  say(text: string, kind: StatusMessage['kind'] = 'done'): void {
    clearTimeout(this.#timer);
    this.message.set({ text, kind });
    if (kind !== 'error') this.#timer = setTimeout(() => this.clear(), MESSAGE_MS).unref();
  }

  fail(error: unknown): void {
    this.say(explain(error), 'error');
  }

  clear(): void {
    this.message.set(undefined);
  }

  /** Shows `label`, and the latest line of progress, while the work runs. */
  async track<Result>(
    label: string,
    work: (progress: (line: string) => void) => Promise<Result>,
  ): Promise<Result> {
    const job = { label, progress: '' };
    this.jobs.set([...this.jobs.get(), job]);
    const running = work((text) => {
      job.progress = text.trim().split('\n').at(-1) || job.progress;
      this.jobs.set([...this.jobs.get()]);
    });
    this.#running.add(running);
    try {
      return await running;
    } finally {
      this.#running.delete(running);
      this.jobs.set(this.jobs.get().filter((other) => other !== job));
    }
  }

  /** Resolves when no work is left. */
  async settled(): Promise<void> {
    while (this.#running.size > 0) await Promise.allSettled(this.#running);
  }
}
