// A program's transcript, on any machine. It can run to many megabytes, so it is read from its end:
// backwards a part at a time, and forwards as it grows.
import { fstatSync, readSync } from 'node:fs';
import type { Machine, Utterance } from '../agents/common/adapter.ts';
import { ifExists, withFile } from '../base/files.ts';
import type { Home } from '../record/home.ts';
import { driverOf } from './driver.ts';
import { machineOf } from './machine.ts';
import type { Member } from './member.ts';

/** `from` is where the bytes start in the file. */
type Part = { from: number; bytes: Buffer };

const PART_BYTES = 1024 * 1024;
const ALL = 2 ** 30;

/** Prints the offset that it reads from, then the bytes. An offset below 0 counts from the end. */
const READ_PART = `[ -r "$0" ] || exit 0
from=$1
[ "$from" -lt 0 ] && from=$(( $(wc -c <"$0") + from ))
[ "$from" -lt 0 ] && from=0
echo "$from"; tail -c "+$((from + 1))" "$0" | head -c "$2" | base64`;

/** Make one call at a time. Each throws when the machine cannot be reached. */
export class TranscriptFile {
  readonly path: string;

  readonly #machine: Machine;
  readonly #utterances: (line: string) => Utterance[];
  /** Where what has been read starts, and where its last whole line ends. */
  #start: number | undefined;
  #end: number | undefined;
  /** The end of a line that starts before `#start`. */
  #cutLine: Buffer = Buffer.alloc(0);

  constructor(path: string, machine: Machine, utterances: (line: string) => Utterance[]) {
    this.path = path;
    this.#machine = machine;
    this.#utterances = utterances;
  }

  /** Undefined for a member whose program keeps none that rooms can read. */
  static async of(home: Home, member: Member): Promise<TranscriptFile | undefined> {
    const path = member.conversation?.transcript;
    const { utterances } = await driverOf(home, member);
    if (!path || !utterances) return undefined;
    return new TranscriptFile(path, machineOf(home, member), utterances);
  }

  /** False until the file has been found. */
  get isFound(): boolean {
    return this.#start !== undefined;
  }

  get hasEarlier(): boolean {
    return (this.#start ?? 0) > 0;
  }

  /** What has been added since the last call. The first call gives the file's last part. */
  async readLater(): Promise<Utterance[]> {
    if (this.#end === undefined) return this.readEarlier();
    const part = await this.#read(this.#end, ALL);
    if (!part) return [];
    const whole = part.bytes.subarray(0, part.bytes.lastIndexOf('\n') + 1);
    this.#end += whole.length;
    return this.#parse(whole);
  }

  /** The part before those that have been read, oldest first. */
  async readEarlier(): Promise<Utterance[]> {
    const start = this.#start;
    const length = Math.min(start ?? PART_BYTES, PART_BYTES);
    const part = await this.#read((start ?? 0) - length, length);
    if (!part) {
      // It was deleted while being read, so there is nothing more to wait for.
      if (start) this.#start = 0;
      return [];
    }
    let bytes = Buffer.concat([part.bytes, this.#cutLine]);
    if (this.#end === undefined) {
      // Its last line may be half written.
      bytes = bytes.subarray(0, bytes.lastIndexOf('\n') + 1);
      if (bytes.length > 0 || part.from === 0) this.#end = part.from + bytes.length;
    }
    const firstWhole = part.from === 0 ? 0 : bytes.indexOf('\n') + 1;
    this.#start = part.from;
    this.#cutLine = bytes.subarray(0, firstWhole);
    return this.#parse(bytes.subarray(firstWhole));
  }

  #parse(lines: Buffer): Utterance[] {
    return lines.toString().split('\n').filter(Boolean).flatMap(this.#utterances);
  }

  async #read(offset: number, length: number): Promise<Part | undefined> {
    if (this.#machine.isLocal) return ifExists(() => readHere(this.path, offset, length));
    const argv = ['/bin/sh', '-c', READ_PART, this.path, String(offset), String(length)];
    const [from, ...encoded] = (await this.#machine.target.run(argv)).stdout.split('\n');
    return from
      ? { from: Number(from), bytes: Buffer.from(encoded.join(''), 'base64') }
      : undefined;
  }
}

function readHere(path: string, offset: number, length: number): Part {
  return withFile(path, 'r', undefined, (file) => {
    const { size } = fstatSync(file);
    const from = offset < 0 ? Math.max(0, size + offset) : offset;
    const bytes = Buffer.alloc(Math.max(0, Math.min(length, size - from)));
    readSync(file, bytes, 0, bytes.length, from);
    return { from, bytes };
  });
}
