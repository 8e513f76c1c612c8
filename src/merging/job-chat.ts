// A job made by `rooms do --chat`, whose work is finished when the owner says so.
import { refuse } from '../base/errors.ts';
import { withLock } from '../base/locks.ts';
import { shorten } from '../base/text.ts';
import { briefOf } from '../change/brief.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { findBranch, lenientRoomRepo } from '../project/repos.ts';
import type { Home } from '../record/home.ts';
import type { Item } from '../room/item.ts';
import { loadRoom } from '../room/load.ts';
import { openChatIn, type Room } from '../room/room.ts';
import { locks } from '../state/locks.ts';
import { baseOf } from '../workspace/integration.ts';
import { askGit } from '../workspace/refs.ts';
import { requireCommitted } from './committed.ts';
import { mergeInOrder } from './merge.ts';
import type { MergeOutcome } from './outcome.ts';

/** The title of a chat that was opened with no words. */
export const UNTITLED_CHAT = 'Chat';

/** Hands in and merges the room's open chat, if it has one, and then calls `land`. */
export async function afterEndingChat(
  context: Context,
  name: string,
  land: () => Promise<MergeOutcome[]>,
): Promise<MergeOutcome[]> {
  const { home } = context;
  const room = await loadRoom(home, name);
  const chat = openChatIn(room);
  if (!chat) return land();
  await requireCommitted(context, name, chat.id);
  if ((await firstSubject(home, room, chat)) === undefined) {
    refuse(
      `The chat has no commits to land. To end it, run \`rooms drop ${name} ${chat.id} "<why>"\`.`,
    );
  }
  // The sweeper would take the same steps, and raise a second card.
  const handIn = async () => {
    await titleChats(context, room, [chat]);
    await changeRoom(context, name, async (change) => {
      const item = await change.item(chat.id);
      item.doc.setField('state', 'done');
      change.log(item, 'set state=done');
    });
    const outcomes = await mergeInOrder(context, name, [chat.id]);
    return outcomes.every(({ ok }) => ok) ? land() : outcomes;
  };
  return withLock(locks.job(home, name), handIn, Number.POSITIVE_INFINITY);
}

/** An untitled chat takes its first commit's subject, so that it does not land as "Chat". */
export async function titleChats(context: Context, room: Room, items: Item[]): Promise<void> {
  for (const chat of items.filter(({ isChat, title }) => isChat && title === UNTITLED_CHAT)) {
    const subject = await firstSubject(context.home, room, chat);
    if (!subject) continue;
    await changeRoom(context, room.name, async (change) => {
      for (const record of [await change.item(chat.id), await briefOf(change)]) {
        if (record.title !== UNTITLED_CHAT) continue;
        record.doc.setField('title', shorten(subject, 72));
        change.save(record);
      }
    });
  }
}

async function firstSubject(home: Home, room: Room, { id }: Item): Promise<string | undefined> {
  const work = await findBranch(home, room, id);
  if (!work) return undefined;
  const base = await baseOf(await lenientRoomRepo(home, room, work.repo));
  const log = ['log', '--reverse', '--no-show-signature', '--format=%h %s'];
  const commits = await askGit(work.repo, [...log, `${base.tip}..${work.commit}`, '--']);
  return commits?.split('\n')[0]?.replace(/^\w+ ?/, '');
}
