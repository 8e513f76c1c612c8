import { fstatSync, readSync } from 'node:fs';

const CHUNK_BYTES = 16 * 1024;

/** The lines of an open file, last first. Only as much is read as is asked for. */
export function* linesFromEnd(file: number): Generator<string> {
  let unfinished = Buffer.alloc(0);
  for (let end = fstatSync(file).size; end > 0; ) {
    const chunk = Buffer.alloc(Math.min(end, Math.max(CHUNK_BYTES, unfinished.length)));
    end -= chunk.length;
    readSync(file, chunk, 0, chunk.length, end);
    unfinished = Buffer.concat([chunk, unfinished]);
    for (let cut = unfinished.lastIndexOf('\n'); cut >= 0; cut = unfinished.lastIndexOf('\n')) {
      yield unfinished.toString('utf8', cut + 1);
      unfinished = unfinished.subarray(0, cut);
    }
  }
  yield unfinished.toString();
}
