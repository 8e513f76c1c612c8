// The change stream. It says only that something changed, so a slow reader needs no backlog.
import type { LiveSnapshot } from '../../src/snapshot/live.ts';

const PING_MS = 20_000;

type Reader = { stream: ReadableStreamDefaultController<Uint8Array>; isStillAllowed(): boolean };

export class ChangeStream {
  readonly #readers = new Set<Reader>();
  readonly #ping = setInterval(() => this.#tellAll('ping'), PING_MS).unref();
  readonly #unsubscribe: () => void;

  constructor(live: LiveSnapshot) {
    this.#unsubscribe = live.subscribe(() => this.#tellAll('change'));
  }

  /** Starts with a change, since the reader may have missed one while it was away. */
  open(isStillAllowed: () => boolean): ReadableStream<Uint8Array> {
    let reader: Reader;
    const source = {
      start: (stream: Reader['stream']) => {
        reader = { stream, isStillAllowed };
        this.#readers.add(reader);
        stream.enqueue(frame('change'));
      },
      cancel: () => void this.#readers.delete(reader),
    };
    // With room for two, a ping that is not yet read never keeps a change out.
    return new ReadableStream(source, { highWaterMark: 2 });
  }

  close(): void {
    clearInterval(this.#ping);
    this.#unsubscribe();
    for (const reader of this.#readers) this.#drop(reader);
  }

  #tellAll(event: 'change' | 'ping'): void {
    const bytes = frame(event);
    const spaceNeeded = event === 'ping' ? 2 : 1;
    for (const reader of this.#readers) {
      if (!reader.isStillAllowed()) this.#drop(reader);
      else if ((reader.stream.desiredSize ?? 0) >= spaceNeeded) reader.stream.enqueue(bytes);
    }
  }

  #drop(reader: Reader): void {
    this.#readers.delete(reader);
    reader.stream.close();
  }
}

function frame(event: string): Uint8Array {
  return Buffer.from(`event: ${event}\ndata: ${JSON.stringify({ at: new Date() })}\n\n`);
}
