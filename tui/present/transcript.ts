// How a conversation reads. Only a speaker's name starts at the margin, so no text can pass for one.
import { ownValue } from '../../src/base/own-value.ts';
import { MAX_MESSAGE_LENGTH, type Message } from '../../src/messages/message.ts';
import type { Passage } from '../../src/sessions/history.ts';
import { faint, joined, type Line, line, span, toned } from '../text/line.ts';
import { markdown } from '../text/markdown.ts';
import { paragraphs } from '../text/wrap.ts';
import type { RowsAt } from '../transcript/viewport.ts';
import { localTime } from './facts.ts';
import { KIND_TONES } from './rows.ts';

const READING_WIDTH = 110;
const PAUSE_MS = 10 * 60_000;

/** `fresh` has the ids of the messages to mark as new. */
type Reading = { member: string; width: number; now: Date; fresh: ReadonlySet<number> };

const isOwnWork = (passage?: Passage) => passage?.kind === 'text' || passage?.kind === 'tool';

export function passageRows({ member, width, now, fresh }: Reading): RowsAt {
  const bodies = new WeakMap<Passage, Line[]>();

  function heading(passage: Passage): Line {
    const time = faint(localTime(new Date(passage.at).toISOString(), now));
    if (passage.kind === 'message') return messageHeading(passage.message, member, time, fresh);
    return joined([
      passage.kind === 'prompt' ? span('prompt', { bold: true }) : nameOf(member, member),
      time,
    ]);
  }

  return (passages, index) => {
    const [before, passage] = [passages[index - 1], passages[index] as Passage];
    const body = bodies.get(passage) ?? bodyOf(passage, Math.max(4, width - 2));
    bodies.set(passage, body);
    if (!before) return [heading(passage), ...body];
    const carriesOn = isOwnWork(before) && isOwnWork(passage) && passage.at - before.at < PAUSE_MS;
    if (!carriesOn) return [[], heading(passage), ...body];
    return passage.kind === 'text' ? [[], ...body] : body;
  };
}

function nameOf(speaker: string, member: string): Line {
  if (speaker === 'owner') return line(span('you', { bold: true, tone: 'good' }));
  return line(span(speaker, { bold: true, tone: speaker === member ? 'accent' : undefined }));
}

function messageHeading(
  message: Message,
  member: string,
  time: Line[number],
  fresh: ReadonlySet<number>,
): Line {
  const { id, from, to, kind } = message;
  return joined([
    line(nameOf(from, member), to !== member && faint(` to ${to === 'owner' ? 'you' : to}`)),
    kind !== 'status' && toned(ownValue(KIND_TONES, kind), kind),
    time,
    fresh.has(id) && span(' new ', { tone: 'accent', inverse: true }),
  ]);
}

function bodyOf(passage: Passage, width: number): Line[] {
  if (passage.kind === 'tool') return [line(faint(`  ▸ ${passage.doing ?? passage.text}`))];
  const layOut = passage.kind === 'prompt' ? paragraphs : markdown;
  const rest = passage.text.length - MAX_MESSAGE_LENGTH;
  return [
    ...layOut(passage.text.slice(0, MAX_MESSAGE_LENGTH).trim(), Math.min(width, READING_WIDTH)),
    ...(rest > 0 ? [line(faint(`… and ${rest.toLocaleString('en')} more characters`))] : []),
  ].map((row) => line('  ', row));
}
