// Turns signals, closed streams and uncaught errors into one promise, so that clean-up runs once.
import type { EventEmitter } from 'node:events';
import { stdin, stdout } from 'node:process';

type Listener = Parameters<EventEmitter['on']>[1];

export class Lifetime {
  /** Resolves at the first reason to end, with the error if that was the reason. */
  readonly ended: Promise<unknown>;
  end: (error?: unknown) => void = () => {};

  readonly #undo: (() => void)[] = [];

  constructor(signal?: AbortSignal) {
    this.ended = new Promise((resolve) => {
      this.end = resolve;
    });
    const stop = () => this.end();
    for (const name of ['SIGTERM', 'SIGHUP', 'SIGINT']) this.listen(process, name, stop);
    this.listen(process, 'uncaughtException', (error) => this.end(error));
    this.listen(stdin, 'end', stop);
    // The command line exits at once when its output closes, which would lose a held answer.
    for (const listener of stdout.listeners('error') as Listener[]) {
      stdout.off('error', listener);
      this.#undo.push(() => stdout.on('error', listener));
    }
    stdout.on('error', stop);
    stdin.on('error', stop);
    if (signal?.aborted) stop();
    signal?.addEventListener('abort', stop);
  }

  /** Listens until `release`. */
  listen(emitter: EventEmitter, event: string, listener: Listener): void {
    emitter.on(event, listener);
    this.#undo.push(() => emitter.off(event, listener));
  }

  release(): void {
    for (const undo of this.#undo.splice(0)) undo();
  }
}
