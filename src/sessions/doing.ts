// What a busy member is doing now, from the last lines of its transcript.
import { statSync } from 'node:fs';
import type { Utterance } from '../agents/common/adapter.ts';
import { withFile } from '../base/files.ts';
import { linesFromEnd } from '../base/lines-from-end.ts';
import type { Home } from '../record/home.ts';
import { driverOf } from './driver.ts';
import type { Member } from './member.ts';
import { LOCAL } from './targets.ts';

const MOST_CHARACTERS = 512 * 1024;

/** By transcript, so that one that has not grown costs a look at its size. */
const known = new Map<string, { size: number; doing?: string }>();

/** Its latest tool call, unless it has spoken since. Another machine is not asked. */
export async function doingNow(home: Home, member: Member): Promise<string | undefined> {
  const path = member.conversation?.transcript;
  if (!path || member.target !== LOCAL) return undefined;
  try {
    const { size } = statSync(path);
    if (known.get(path)?.size !== size) {
      const { utterances } = await driverOf(home, member);
      known.set(path, { size, doing: utterances && lastUtterance(path, utterances)?.doing });
    }
    return known.get(path)?.doing;
  } catch {
    // The transcript is the program's own, and a listing works without it.
    return undefined;
  }
}

function lastUtterance(path: string, read: (line: string) => Utterance[]): Utterance | undefined {
  return withFile(path, 'r', undefined, (file) => {
    let passed = 0;
    for (const line of linesFromEnd(file)) {
      const last = read(line).at(-1);
      passed += line.length + 1;
      if (last || passed > MOST_CHARACTERS) return last;
    }
    return undefined;
  });
}
