// The PRD gate: sending a PRD or a refinement to the owner.

import { join } from 'node:path';
import * as z from 'zod/mini';
import { refuse, refuseOn } from '../../base/errors.ts';
import { listed, shorten } from '../../base/text.ts';
import { clock, stamp } from '../../base/time.ts';
import { recordAnswer } from '../../cards/record-answer.ts';
import { authorName } from '../../change/actor.ts';
import { openCard, supersedeCard } from '../../change/cards.ts';
import { type Change, changeRoom } from '../../change/change.ts';
import { splitLines } from '../../record/lines.ts';
import { type Card, documentIdOf, isUndecided, readCard } from '../../room/card.ts';
import { editObjection } from '../../room/edit-row.ts';
import { type Item, isOpen } from '../../room/item.ts';
import { closedObjection, namesRecord } from '../../room/item-rules.ts';
import { listedBullets } from '../../room/item-sections.ts';
import { asKind, humanName } from '../../room/load.ts';
import {
  MAX_PRD_LINES,
  type Prd,
  type Refinement,
  sign,
  signatureOf,
  wordingHash,
} from '../../room/prd.ts';
import { problemWith, type Room } from '../../room/room.ts';
import { refinementTemplate } from '../../room/templates.ts';
import { defineAction } from '../action.ts';
import { note, recordId, recordIds, roomName, title } from '../inputs.ts';
import { speakerOf } from './answer.ts';

export const reviewPrd = defineAction({
  verb: 'prd',
  summary: 'Put the PRD to the owner',
  input: z.object({ room: roomName }),
  run: (context, input) =>
    changeRoom(context, input.room, async (change): Promise<{ id: string }> => {
      const room = await change.room();
      const prd = await prdOf(change, room);
      if (prd.status === 'agreed')
        refuse(`The PRD is agreed. Change it with \`rooms rf ${room.name} new\`.`);
      refuseOn(closedObjection(room) ?? reviewObjection(room, prd));
      const blocks = room.items.filter((item) => isOpen(item) && !item.isResearch);
      const { id } = await putToOwner(change, prd, blocks);
      return { id };
    }),
});

type Drafted = { id: string; path: string; warning?: string };

export const newRefinement = defineAction({
  verb: 'rf',
  summary: 'Draft a change to an agreed PRD',
  input: z.object({
    room: roomName,
    title,
    touches: recordIds,
    supersedes: z.optional(recordIds),
    quote: note,
  }),
  run: (context, { room: name, title, touches, supersedes = [], quote }) =>
    changeRoom(context, name, async (change): Promise<Drafted> => {
      const room = await change.room();
      refuseOn(closedObjection(room));
      if ((await prdOf(change, room)).status !== 'agreed') {
        refuse('The PRD is not agreed yet, so edit it rather than refine it.');
      }
      if (touches.length === 0)
        refuse('Name the requirements that it changes: --touches FR4.', 'usage');
      for (const id of supersedes) asKind(await change.record(id), 'refinement');
      const make = (id: string) => refinementTemplate(id, title, { touches, supersedes });
      const { id, file } = await change.create('RF', title, make);
      // The owner agrees a wording, and a new draft has none yet.
      const warning = `${id} is only a draft, so the quote is not recorded. Fill it in, then run \`rooms rf ${name} ${id} review --quote "…"\`.`;
      return { id, path: join(context.home.root, name, file), ...(quote && { warning }) };
    }),
});

export const reviewRefinement = defineAction({
  verb: 'rf',
  summary: 'Put a refinement to the owner, or record the agreement that they gave in chat',
  input: z.object({ room: roomName, id: recordId, quote: note }),
  run: (context, input) =>
    changeRoom(context, input.room, async (change): Promise<{ id: string; agreed: boolean }> => {
      const room = await change.room();
      const refinement = asKind(await change.record(input.id), 'refinement');
      const { id, status, touches, doc } = refinement;
      refuseOn(closedObjection(room));
      if (status === 'agreed' || status === 'superseded')
        refuse(`${id} is ${status}. Draft a new one.`);
      if (touches.length === 0) refuse(`${id} touches no requirement. Set touches=FR1 on it.`);
      if (signatureOf(doc, 'Lead') === '') {
        const author = authorName(context.actor, room.name, context.home.env);
        sign(doc, 'Lead', `${author}, ${stamp(change.at).slice(0, 10)}`);
      }
      const card = await putToOwner(change, refinement, []);
      if (input.quote) {
        const speaker = speakerOf(context, card, { ...input, source: 'in chat' });
        await recordAnswer(change, card, { choice: 'a', ...speaker, at: clock(change.at) });
      }
      return { id: card.id, agreed: Boolean(input.quote) };
    }),
});

async function prdOf(change: Change, room: Room): Promise<Prd> {
  if (!room.prd && !problemWith(room, 'PRD')) {
    refuse(`${room.name} has no PRD. Start one with \`rooms prd ${room.name} new\`.`, 'not_found');
  }
  return asKind(await change.record('PRD'), 'prd');
}

function reviewObjection(room: Room, { doc }: Prd): string | undefined {
  const lines = splitLines(doc.text.trim()).length;
  if (lines > MAX_PRD_LINES) return `The PRD has ${lines} lines. Cut it to ${MAX_PRD_LINES}.`;
  if (signatureOf(doc, 'Lead') === '')
    return 'The PRD is not signed. Fill in Lead: under Sign-off.';
  const loose = listedBullets(doc, 'Open questions').find(
    (question) => !/^none\b/i.test(question) && !namesRecord(room, question),
  );
  return (
    loose &&
    `The open question "${shorten(loose, 60)}" names no record. Add its card's or item's id.`
  );
}

/** Gives the open card for this wording, or opens a new one in place of a stale one. */
async function putToOwner(change: Change, paper: Prd | Refinement, blocks: Item[]): Promise<Card> {
  const room = await change.room();
  refuseOn(editObjection(room.name, paper));
  const isPrd = paper.kind === 'prd';
  const source = isPrd ? 'PRD.md' : paper.id;
  const hash = wordingHash(paper.doc);
  const earlier = room.cards.find((card) => isUndecided(card) && documentIdOf(card) === paper.id);
  paper.doc.setField('status', 'review');
  change.save(paper);
  if (earlier?.doc.field('source_hash') === hash) return earlier;

  const card = await openCard(change, {
    type: paper.kind,
    title: isPrd
      ? `Agree the PRD for ${paper.title || room.title}?`
      : `Agree ${paper.id}: ${paper.title}?`,
    why: isPrd ? 'Building starts once you agree it.' : describeChange(paper),
    fields: {
      door: isPrd ? 'one' : 'two',
      source,
      blocks: blocks.map(({ id }) => id),
      supersedes: earlier?.id ?? '',
      source_hash: hash,
    },
  });
  if (earlier) supersedeCard(change, earlier, `the text changed, so ${card.id} replaces it`);
  return readCard(card, humanName(change.context.home));
}

function describeChange({ doc, supersedes }: Refinement): string {
  const replaces = supersedes.length > 0 && `It replaces ${listed(supersedes)}.`;
  return [doc.section('Change'), replaces].filter(Boolean).join('\n\n');
}
