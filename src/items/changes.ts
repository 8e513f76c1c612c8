// What follows when someone changes an item that has been with a worker.

import { memberIn } from '../change/actor.ts';
import type { Change } from '../change/change.ts';
import { reopenWork, TICK } from '../merging/reopen-work.ts';
import { type Item, MERGE_AGAIN, workerOf } from '../room/item.ts';
import { isHandedIn } from '../room/review-items.ts';
import type { Room } from '../room/room.ts';
import { readMember } from '../sessions/member.ts';

/** These record the work, and ask nothing of its worker. */
const REPORTS = ['log', 'result', 'needs', 'summary', 'verdicts'];
const FIELDS = ['title', 'depends_on', 'cap_h', 'waiting'];
const MOST_QUOTED = 2000;

/** For `set` and `edit`: a worker is told of any change to what its item asks. */
export function followEdit(change: Change, room: Room, before: Item, after: Item): void {
  const { actor, home } = change.context;
  const worker = workerOf(after);
  const isSentBack = isHandedIn(before) && (after.state === 'doing' || after.state === 'todo');
  if (isSentBack) reopenWork(change, room, after);
  if (memberIn(actor, room.name) === worker || !readMember(home, room.name, worker)) return;

  const isStopped = before.state === 'doing' && ['todo', 'blocked'].includes(after.state);
  const isRunning = after.state === 'doing' || after.state === 'blocked';
  const news = [
    isSentBack && isRunning && 'It is back with you, and its Result and ticks are cleared.',
    isStopped && `It is now ${after.state}. Commit what you have, and end your turn.`,
    ...(isRunning ? [...changedFields(before, after), ...changedSections(before, after)] : []),
  ].filter(Boolean);
  if (news.length === 0) return;
  // Whoever changed it has not judged the new work, so it is not merged unseen.
  if (after.doc.field(MERGE_AGAIN)) after.doc.setField(MERGE_AGAIN, '');
  const text = [`${after.id} has changed.`, ...news].join('\n\n');
  change.announce({ to: worker, kind: 'warning', text, about: after.id, event: 'changed' });
}

function changedFields(before: Item, after: Item): string[] {
  const read = ({ doc }: Item, key: string) =>
    key === 'depends_on' ? doc.list(key).join(', ') : doc.field(key);
  return FIELDS.filter((key) => read(before, key) !== read(after, key)).map(
    (key) => `Its ${key} is now: ${read(after, key) || '(empty)'}`,
  );
}

function changedSections(before: Item, after: Item): string[] {
  const names = [before, after].flatMap(({ doc }) => doc.body.sections.map(({ name }) => name));
  const parts = [undefined, ...new Set(names)].filter(
    (name) => !name || !REPORTS.includes(name.toLowerCase()),
  );
  return parts
    .filter((name) => wordingOf(before, name) !== wordingOf(after, name))
    .map((name) => {
      const text = wordingOf(after, name) || '(empty)';
      const rest = `\n… Read the rest with \`rooms show . ${after.id}\`.`;
      const quoted = text.length > MOST_QUOTED ? text.slice(0, MOST_QUOTED) + rest : text;
      return `${name ?? 'Its description'} now reads:\n${quoted}`;
    });
}

/** A section without its ticks, or with no name the text above the first section. */
function wordingOf({ doc }: Item, section: string | undefined): string {
  if (!section) return doc.preamble();
  return doc.section(section).replace(new RegExp(TICK, 'gm'), '$1[ ]');
}
