import { statSync } from 'node:fs';
import type { Utterance } from '../agents/common/adapter.ts';
import type { Home } from '../record/home.ts';
import { driverOf } from './driver.ts';
import { machineOf } from './machine.ts';
import type { Member } from './member.ts';

/** A transcript can run to many megabytes, and only its end is of interest. */
const FIRST_READ_BYTES = 1024 * 1024;

/** Prints the offset that it reads from, then the file from there. Offset -1 means near the end. */
const READ_FROM = `from=$1
[ "$from" -lt 0 ] && from=$(( $(wc -c <"$0") - ${FIRST_READ_BYTES} ))
[ "$from" -lt 0 ] && from=0
echo "$from"; tail -c "+$((from + 1))" "$0" | base64`;

/** Reads transcripts on any target, each from where it was last left. */
export class TranscriptReader {
  readonly #home: Home;
  readonly #offsets = new Map<string, number>();

  constructor(home: Home) {
    this.#home = home;
  }

  async readNew(member: Member): Promise<Utterance[]> {
    const path = member.conversation?.transcript;
    const { utterances } = await driverOf(this.#home, member);
    if (!path || !utterances) return [];
    const machine = machineOf(this.#home, member);
    const offset = this.#offsets.get(path);
    if (machine.isLocal && (statSync(path, { throwIfNoEntry: false })?.size ?? 0) <= (offset ?? 0))
      return [];

    const reply = await machine.target
      .run(['/bin/sh', '-c', READ_FROM, path, String(offset ?? -1)])
      .catch(() => undefined);
    const [from, ...encoded] = reply?.stdout.split('\n') ?? [];
    if (!from) return [];
    const bytes = Buffer.from(encoded.join(''), 'base64');
    const whole = bytes.subarray(0, bytes.lastIndexOf('\n') + 1);
    this.#offsets.set(path, Number(from) + whole.length);
    return whole.toString().split('\n').flatMap(utterances);
  }
}
