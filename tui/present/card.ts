import {
  cardTitle,
  describeCard,
  isHardToUndo,
  optionNote,
  remarksOf,
  stepsOf,
} from '../../src/describe/card.ts';
import { rulesCaption } from '../../src/room/activity.ts';
import type { Option } from '../../src/room/card-sections.ts';
import type { InboxCard } from '../../src/room/inbox.ts';
import { landRows, ROW_MARKS } from '../../src/room/land-words.ts';
import type { AnyRecord } from '../../src/room/parse-record.ts';
import { itemIn } from '../../src/room/room.ts';
import type { Entry } from '../entries/entry.ts';
import { keyFor } from '../terminal/keymap.ts';
import {
  bold,
  clipped,
  faint,
  joined,
  keyCap,
  type Line,
  line,
  restyled,
  type Tone,
  toned,
  widthOf,
} from '../text/line.ts';
import { markdown, withCode } from '../text/markdown.ts';
import { withControlsShown } from '../text/width.ts';
import { hanging, paragraphs, stacked, wrapped } from '../text/wrap.ts';
import { type Detail, headingRow, keyHint } from './detail.ts';
import { cardAge, drawn } from './facts.ts';
import { recordBody } from './record.ts';

const MOST_HELD = 12;
const ROW_TONES = { good: 'good', caution: 'warn', plain: 'faint' } as const;
const DIFF_TONES: Record<string, Tone> = { '+': 'good', '-': 'bad', '@': 'faint' };

export function cardDetail(entry: Entry<'card'>, width: number): Detail {
  const { card } = entry;
  const document = documentOf(entry);
  const age = cardAge(entry);
  return {
    title: joined([
      card.id,
      faint(card.label),
      isHardToUndo(card) && toned('warn', 'hard to undo'),
    ]),
    badge: joined([toned('accent', card.room), faint(age === 'now' ? age : `${age} ago`)]),
    lines: stacked(
      [...wrapped(restyled(titleLine(card), { bold: true }), width), ...stakes(entry, width)],
      reasonLines(card, width),
      promptLines(card, width - 2).map((row) => line(faint('│ '), row)),
      stepsOf(card).flatMap((step, index) =>
        wrapped(withCode(step), width, faint(`${index + 1}. `)),
      ),
      remarksOf(card).flatMap(({ by, text }) =>
        hanging(toned(by.tone, `${by.text}: `), markdown(text, width - by.text.length - 2)),
      ),
      card.has_diff && keyHint('v', 'View the diff', width),
      document && keyHint('v', `Read ${document.id} on the whole screen`, width),
      document && recordBody(document, width - 2).map((row) => line(faint('│ '), row)),
    ),
  };
}

function reasonLines({ room, report, verbatim, why = '' }: InboxCard, width: number): Line[] {
  if (!report) return verbatim ? paragraphs(why, width) : markdown(why, width);
  return landRows(report, room).flatMap(({ tone, text }) => {
    const rows = (space: number) =>
      text.split('\n').flatMap((row) => wrapped(withCode(row), space));
    if (tone === 'said') return rows(width);
    return hanging(toned(ROW_TONES[tone], `${ROW_MARKS[tone]} `), rows(width - 2));
  });
}

function promptLines({ detail, detail_format }: InboxCard, width: number): Line[] {
  if (!detail) return [];
  const text = withControlsShown(detail);
  if (detail_format === 'markdown') return markdown(text, width);
  if (detail_format !== 'diff') return paragraphs(text, width);
  return text.split('\n').flatMap((row) => {
    const tone = DIFF_TONES[row.charAt(0)];
    return paragraphs(row, width).map((part) => (tone ? restyled(part, { tone }) : part));
  });
}

export function titleLine(card: InboxCard): Line {
  const { text, hasMarkup } = cardTitle(card);
  return hasMarkup ? withCode(text) : line(text);
}

/** The PRD or refinement that a card asks the owner to agree. */
export function documentOf({ view, card }: Entry<'card'>): AnyRecord | undefined {
  return card.document ? view.room.records.get(card.document) : undefined;
}

function stakes({ card, stage, view }: Entry<'card'>, width: number): Line[] {
  const { outlook, stakes } = describeCard(card, stage, view.now.getTime());
  const facts = [...(outlook ? [{ ...outlook, text: outlook.sentence }] : []), ...stakes];
  return facts.flatMap((fact) => wrapped(drawn(fact), width));
}

/** `isCut` gives one row only, for when every option does not fit whole. `isArmed` lights its key. */
export function optionLines(
  card: InboxCard,
  option: Option,
  width: number,
  { isCut, isArmed }: { isCut: boolean; isArmed: boolean },
): Line[] {
  const marker = line((isArmed ? keyCap : faint)(keyFor(option.key)), '  ');
  const label = withCode(option.label);
  const reason = optionNote(card, option.key);
  if (isCut)
    return [clipped(line(marker, reason !== undefined && toned('warn', '★ '), label), width)];
  if (reason === undefined) return wrapped(label, width, marker);
  const pick = line(toned('warn', '★ '), faint(reason));
  const together = line(marker, label, '   ', pick);
  if (widthOf(together) <= width) return [together];
  return [...wrapped(label, width, marker), ...wrapped(pick.slice(1), width, line('   ', pick[0]))];
}

/** How to answer, where the options alone do not say. */
export function answerHint(card: InboxCard, width: number): Line[] {
  const { options, free_text, member, questions, rules } = card;
  if (questions) return keyHint('Enter', 'Answer', width);
  if (rules) {
    const added = toned('accent', withControlsShown(rules.join(', ')));
    return wrapped(line(faint(`${rulesCaption(card)} `), added), width);
  }
  if (free_text) return keyHint('n', 'Answer in your own words', width);
  if (options.length > 0) return [];
  return wrapped(
    line('Attach to ', bold(member ?? ''), ' and answer there'),
    width,
    keyCap(`${keyFor('Enter')}  `),
  );
}

/** The items that wait for a card, for when there is space left under it. */
export function heldLines({ view, card }: Entry<'card'>, width: number): Line[] {
  const rows = card.holds
    .slice(0, MOST_HELD)
    .map((id) => line(faint(`${id}  ${itemIn(view.room, id)?.title ?? ''}`)));
  return rows.length > 0 ? [headingRow('Waiting for your answer', width), ...rows] : [];
}
