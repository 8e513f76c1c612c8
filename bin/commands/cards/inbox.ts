import { oneLine, printable, shorten } from '../../../src/base/text.ts';
import { MINUTE, span } from '../../../src/base/time.ts';
import { isHardToUndo } from '../../../src/describe/card.ts';
import { rulesCaption } from '../../../src/room/activity.ts';
import type { InboxCard } from '../../../src/room/inbox.ts';
import { landRows, ROW_MARKS, type Row } from '../../../src/room/land-words.ts';
import { exampleAnswers } from '../../../src/room/questions.ts';
import { inboxOf } from '../../../src/snapshot/inbox.ts';
import { readListed } from '../../../src/snapshot/snapshot.ts';
import { defineCommand } from '../../cli/command.ts';
import { bold, dim, green, red, yellow } from '../../cli/style.ts';
import { cardRemark, countdown, notesForOwner } from '../rooms/status-text.ts';

export default defineCommand({
  summary: 'What needs you, across all rooms, most blocking first',
  args: [],
  flags: { count: { help: 'only how many cards' } },
  examples: ['rooms inbox'],
  async run({ home }, _args, { count }) {
    const { rooms, now } = await readListed(home);
    const { cards, goingAhead, alarms } = inboxOf(rooms);
    if (count) return { json: cards.length, text: String(cards.length) };

    const text = () => {
      const stuck = alarms.map(({ room, sentence, remedy }) =>
        [red(`▲ ${room} is stuck.`), oneLine(sentence), remedy && dim(`→ ${remedy.command}`)].join(
          ' ',
        ),
      );
      const calls = goingAhead.map((card) => `  ${heading(card)}  ${dim(countdown(card, now))}`);
      const blocks = [
        ...(cards.length > 0 ? cards.map(describe) : ['No card needs you.']),
        calls.length > 0 && [dim('Going ahead unless you stop it'), ...calls].join('\n'),
        stuck.join('\n'),
        ...rooms.map(notesForOwner),
        cards[0] && dim(`Answer with: ${commandToAnswer(cards[0])}`),
      ];
      return blocks.filter(Boolean).join('\n\n');
    };
    return { json: cards, text };
  },
});

function heading({ room, id, title }: InboxCard): string {
  return `${bold(`${room} ${id}`)}  ${oneLine(title)}`;
}

function describe(card: InboxCard): string {
  const { options, pick, steps = [], detail } = card;
  const remarks = [
    cardRemark(card),
    isHardToUndo(card) && 'hard to undo',
    span(card.waiting_min * MINUTE),
  ];
  const reading = commandToRead(card);
  const lines = [
    ...(detail ? printable(detail).split('\n') : reasonsFor(card)),
    ...(card.rules ? [dim(`${rulesCaption(card)} ${oneLine(card.rules.join(', '))}`)] : []),
    ...steps.map(oneLine),
    ...options.map(({ key, label }) => {
      const star =
        key === pick?.key ? yellow(`  ★ ${oneLine(pick.reason) || "the team's pick"}`) : '';
      return `${bold(oneLine(key))}  ${oneLine(label)}${star}`;
    }),
    ...(reading ? [dim(`Read it first: ${reading}`)] : []),
    ...(card.free_text ? [dim('in your own words: note --note "…"')] : []),
  ];
  const first = `${heading(card)}  ${dim(oneLine(remarks.filter(Boolean).join(', ')))}`;
  return [first, ...lines.map((line) => `    ${line}`)].join('\n');
}

/** A card whose yes acts at once shows its reasons in full. Others show how they begin. */
function reasonsFor({ room, why, report, owner_only }: InboxCard): string[] {
  if (report) return landRows(report, room).flatMap(rowLines);
  if (!why) return [];
  return owner_only ? printable(why).split('\n').filter(Boolean) : [dim(shorten(why, 200))];
}

function rowLines({ tone, text }: Row): string[] {
  const lines = printable(text).split('\n');
  if (tone === 'said') return lines;
  const mark = { good: green, caution: yellow, plain: dim }[tone](ROW_MARKS[tone]);
  return lines.map((line, index) => `${index === 0 ? mark : ' '} ${line}`);
}

function commandToRead({ room, id, document, has_diff }: InboxCard): string | undefined {
  if (has_diff) return `rooms diff ${room} ${id}`;
  return document && `rooms show ${room} ${oneLine(document)}`;
}

function commandToAnswer({ room, id, options, questions }: InboxCard): string {
  if (questions) return `rooms answer ${room} ${id} ${exampleAnswers(questions)}`;
  return `rooms answer ${room} ${id} ${options.length > 0 ? '<letter>' : 'note --note "…"'}`;
}
