// What a person does to a record in an editor.

import { appendFileSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withLock } from '../../src/base/locks.ts';
import { logPath } from '../../src/messages/log.ts';
import { loadRoom } from '../../src/room/load.ts';
import { locks } from '../../src/state/locks.ts';
import { uniqueText } from './journal.ts';
import type { Random } from './random.ts';
import type { World } from './world.ts';

type Edit = (text: string) => string;

const HABITS: Record<string, Edit> = {
  'as it was': (text) => text,
  'with CRLF': (text) => text.replace(/\r?\n/g, '\r\n'),
  'with a byte order mark': (text) => text.replace(/^\uFEFF?/, '\uFEFF'),
  'with no last newline': (text) => text.trimEnd(),
};

const LONGEST_TYPO_MS = 4000;

export async function addRemark(world: World, room: string, random: Random): Promise<string> {
  const record = random.pick([...(await loadRoom(world.home, room)).records.values()]);
  if (!record) return '';
  const [habit, save] = random.pick(Object.entries(HABITS)) as [string, Edit];
  const text = uniqueText('remark');
  await edit(world, room, record.file, random, (old) => save(`${old}\n\n## ${text}\nBy hand.\n`));
  world.journal.add({ is: 'write', room, id: record.id, text });
  return `${room} ${record.id}, saved ${habit}`;
}

/** Leaves a record unreadable for a while, and then mends it. */
export async function makeTypo(world: World, room: string, random: Random): Promise<string> {
  const record = random.pick((await loadRoom(world.home, room)).items);
  if (!record) return '';
  await edit(world, room, record.file, random, (text) => text.replace(/^state: /m, 'state: x'));
  await sleep(random.below(LONGEST_TYPO_MS));
  await edit(world, room, record.file, random, (text) => text.replace(/^state: x/m, 'state: '));
  // No edit wakes anyone, and a lead that met the typo has stopped to wait for this.
  await world.box.run(['tell', room, `I have mended ${record.id}`]);
  return `${room} ${record.id}, mended now`;
}

/** What a power cut in mid-append leaves. */
export async function tearLog({ home }: World, room: string): Promise<string> {
  await withLock(locks.room(home, room), () =>
    appendFileSync(logPath(home, room), '{"id":9999,"at":"20'),
  );
  return room;
}

/**
 * Saves in place, or by renaming and with a backup beside it, as editors do. It waits for the
 * room's lock, since no program can keep a write that an editor saves an older text over.
 */
function edit({ home }: World, room: string, file: string, random: Random, change: Edit) {
  const path = join(home.root, room, file);
  return withLock(locks.room(home, room), () => {
    const old = readFileSync(path, 'utf8');
    if (random.oneIn(2)) return writeFileSync(path, change(old));
    const draft = join(dirname(path), `.${basename(path)}.swp`);
    writeFileSync(`${path}~`, old);
    writeFileSync(draft, change(old));
    renameSync(draft, path);
  });
}
