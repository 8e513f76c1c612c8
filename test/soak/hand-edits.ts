// What a person does to a record in an editor.

import {
  appendFileSync,
  copyFileSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withLock } from '../../src/base/locks.ts';
import { logPath } from '../../src/messages/log.ts';
import { isUndecided } from '../../src/room/card.ts';
import type { InboxCard } from '../../src/room/inbox.ts';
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

/** Each would let an open card's work start, were the file taken at its word. */
const CARD_EDITS: Record<string, Edit> = {
  'given a typo': (text) => text.replace(/^status: /m, 'status: x'),
  superseded: (text) => text.replace(/^status: \w+/m, 'status: superseded'),
  'left to the lead': (text) => text.replace(/^decider:[^\r\n]*/m, 'decider: lead'),
  'made to block nothing': (text) => text.replace(/^blocks:[^\r\n]*/m, 'blocks: []'),
};
const CARD_MISHAPS: Record<string, (path: string) => void> = {
  deleted: (path) => rmSync(path),
  'copied by a sync tool': (path) =>
    copyFileSync(path, path.replace(/\.md$/, ' (conflicted copy).md')),
};

const LONGEST_TYPO_MS = 4000;

export async function addRemark(world: World, room: string, random: Random): Promise<string> {
  const { records } = await loadRoom(world.home, room);
  // A damaged card may have no file, and restoring it may set the text aside.
  const record = random.pick([...records.values()].filter(({ edit }) => !edit));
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
  return `${room} ${record.id}, mended now`;
}

/** Leaves the card for the owner to restore from the inbox. */
export async function damageCard(world: World, { room, id }: InboxCard, random: Random) {
  const { cards, items } = await loadRoom(world.home, room);
  const card = cards.find((it) => it.id === id && isUndecided(it) && !it.edit);
  if (!card) return '';
  const how = random.pick(Object.keys({ ...CARD_EDITS, ...CARD_MISHAPS })) as string;
  const change = CARD_EDITS[how];
  const path = join(world.home.root, room, card.file);
  if (change) await edit(world, room, card.file, random, change);
  else await withLock(locks.room(world.home, room), () => CARD_MISHAPS[how]?.(path));
  const held = items.filter((it) => it.state === 'todo' && card.blocks.includes(it.id));
  world.journal.add({ is: 'hold', room, id, items: held.map((it) => it.id) });
  return `${room} ${id}, ${how}`;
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
