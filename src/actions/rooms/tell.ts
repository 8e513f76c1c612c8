import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { didYouMean } from '../../base/text.ts';
import { stamp } from '../../base/time.ts';
import { senderName } from '../../change/actor.ts';
import { type Change, changeRoom } from '../../change/change.ts';
import { listeners } from '../../messages/cursor.ts';
import { messageById } from '../../messages/log.ts';
import { MAX_MESSAGE_LENGTH, MESSAGE_KINDS, type Message } from '../../messages/message.ts';
import { receiptId } from '../../messages/receipts.ts';
import { splitId } from '../../record/layout.ts';
import { isOpen, workerOf } from '../../room/item.ts';
import { readRoomFile } from '../../room/load.ts';
import { hasNoLead } from '../../room/next-steps.ts';
import { recoverMembersOnce } from '../../sessions/recover.ts';
import { defineAction } from '../action.ts';
import { hasWords, roomName } from '../inputs.ts';

export type Told = { id: number; to: string; receipt_id: string };

export const tell = defineAction({
  verb: 'tell',
  summary: 'Send a message to the lead, a member, or everyone',
  input: z.object({
    room: roomName,
    text: z.string().check(z.maxLength(MAX_MESSAGE_LENGTH), hasWords),
    /** A member, an item's id, `owner` or `all`. By default the lead, or whoever is answered. */
    to: z.optional(z.string().check(z.maxLength(64), z.toLowerCase())),
    kind: z.optional(z.enum(MESSAGE_KINDS)),
    re: z.optional(z.int()),
  }),
  async run(context, { room, text, re, ...input }) {
    await recoverMembersOnce(context.home);
    return changeRoom(context, room, async (change): Promise<Told> => {
      const answered = re === undefined ? undefined : requireMessage(change, re);
      const named = await addressee(change, input.to ?? defaultAddressee(change, answered));
      const to = named === 'lead' ? await leadOrStandIn(change) : named;
      const kind = input.kind ?? (answered ? 'answer' : 'status');
      if (context.actor.kind === 'owner') await noteOwnersWord(change);
      const message = change.announce({ to, kind, text, re });
      return { id: message.id, to, receipt_id: receiptId(room, message) };
    });
  },
});

function requireMessage({ context, name }: Change, id: number): Message {
  return (
    messageById(context.home, name, id) ??
    refuse(`No message #${id} in ${name}. See \`rooms messages ${name}\`.`, 'not_found')
  );
}

function defaultAddressee({ context, name }: Change, answered: Message | undefined): string {
  const members = listeners(context.home, name);
  const self = senderName(context.actor, name);
  if (answered && answered.from !== self && ['owner', ...members].includes(answered.from)) {
    return answered.from;
  }
  const isGuest = 'role' in context.actor && context.actor.role === 'guest';
  return self === 'lead' || isGuest ? 'all' : 'lead';
}

async function addressee(change: Change, typed: string): Promise<string> {
  const { context, name } = change;
  if (splitId(typed)) return workerOf(await change.item(typed));
  const known = ['lead', 'all', 'owner', ...listeners(context.home, name)];
  if (known.includes(typed)) return typed;
  const hint = didYouMean(typed, known) || ` \`rooms ls ${name}\` lists them.`;
  return refuse(`No member "${typed}" in ${name}.${hint}`, 'not_found');
}

/** A job has no lead, so there the owner and the workers write to each other. */
async function leadOrStandIn(change: Change): Promise<string> {
  const { context, name } = change;
  if (!hasNoLead(await change.room())) return 'lead';
  if ('role' in context.actor && context.actor.role === 'worker') return 'owner';
  const members = listeners(context.home, name);
  const { items } = await change.room();
  const [worker, another] = items
    .filter(isOpen)
    .map(workerOf)
    .filter((it) => members.includes(it));
  return another ? 'all' : (worker ?? 'lead');
}

/** `since` in now-head.md is the time of the owner's last message. */
async function noteOwnersWord(change: Change): Promise<void> {
  const head = await readRoomFile(change.context.home, change.name, 'now-head.md');
  if (head?.kind !== 'now' || head.doc.field('since') === stamp(change.at)) return;
  head.doc.setField('since', stamp(change.at));
  change.save(head);
}
