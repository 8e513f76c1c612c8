// What a worker is told: its item, and what it could not learn from the item alone.
import { explain } from '../base/errors.ts';
import { printable, shorten } from '../base/text.ts';
import type { Home } from '../record/home.ts';
import { normalIds } from '../record/layout.ts';
import { type Card, choicesOf } from '../room/card.ts';
import { answerOf } from '../room/card-sections.ts';
import { prerequisitesOf } from '../room/graph.ts';
import type { Item } from '../room/item.ts';
import { resultOf } from '../room/item-sections.ts';
import { asKind, loadRoom, recordIn } from '../room/load.ts';
import { hasNoLead } from '../room/next-steps.ts';
import { planOf } from '../room/plan.ts';
import { titleForAgent } from '../room/record.ts';
import { itemIn, type Room } from '../room/room.ts';

/** Together these stay under the length at which a hook's text is cut. */
const WHOLE_LENGTH = 9000;
const LIST_LENGTH = 1800;

const WITH_LEAD = 'The lead hears your reports. Questions go to the lead, not to the owner.';
const IN_CHAT = 'The owner talks to you in this terminal.';
const WITHOUT_LEAD =
  'Your reports go straight to the owner, who may be away. `rooms need` puts a card in their ' +
  'inbox, so word it for someone who has read nothing else. Rooms merges your work after `done`.';

/** The kinds of card whose answers say something about the work itself. */
const DECIDING: readonly Card['type'][] = ['decision', 'premise', 'ask'];

export async function workerBriefing(home: Home, name: string, id: string): Promise<string> {
  const opening = `[rooms] You are the worker on ${id} in the room ${name}.`;
  try {
    const room = await loadRoom(home, name);
    const item = asKind(recordIn(room, id), 'item');
    const text = printable(item.doc.text).trimEnd();
    const around = item.isReview
      ? await reviewersSurroundings(home, room, item, WHOLE_LENGTH - Math.min(text.length, 2500))
      : surroundingsOf(room, item);
    const space = WHOLE_LENGTH - around.length;
    const rest = text.length > space ? `\n… Read the rest with \`rooms show . ${id}\`.` : '';
    const listener = (item.isChat && IN_CHAT) || (hasNoLead(room) ? WITHOUT_LEAD : WITH_LEAD);
    const heading = `${opening} ${listener} The item as it stands:`;
    return [heading, text.slice(0, space) + rest, around].filter(Boolean).join('\n\n');
  } catch (error) {
    return `${opening} ${printable(explain(error))}`;
  }
}

async function reviewersSurroundings(home: Home, room: Room, item: Item, length: number) {
  const { reviewBriefing } = await import('../merging/review-briefing.ts');
  const owners = ownersWord(room, item).filter(Boolean).join('\n\n');
  const judged = await reviewBriefing(home, room, item, length - owners.length);
  return [owners, judged].filter(Boolean).join('\n\n');
}

function ownersWord(room: Room, item: Item): (string | false)[] {
  return [
    room.prd?.status === 'agreed' && 'The room has agreed requirements: read `rooms brief .`.',
    list("The owner's decisions that bear on it", decisionsOn(room, item), decisionRow),
  ];
}

function surroundingsOf(room: Room, item: Item): string {
  const { startable } = planOf(room);
  const before = item.dependsOn.flatMap((id) => itemIn(room, id) ?? []);
  const beside = room.items.filter(
    (other) =>
      other !== item &&
      (other.state === 'doing' || other.state === 'blocked' || startable.includes(other)),
  );
  return [
    ...ownersWord(room, item),
    list('The Results of what it depends on', before, resultRow),
    list('Running beside it, or about to, so leave these to their workers', beside, (other) =>
      shorten(titleForAgent(other), 100),
    ),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Those that name the item or what it builds on, then those for the whole room. Newest first. */
function decisionsOn(room: Room, item: Item): Card[] {
  const related = [item.id, ...prerequisitesOf(item)];
  const cited = idsNamedIn(item.doc.text);
  const replaced = new Set(room.cards.flatMap(({ doc }) => normalIds(doc.list('supersedes'))));
  const decided = room.cards
    .filter(({ type, isOwners }) => isOwners && DECIDING.includes(type))
    .filter(({ id, status, doc }) => status === 'final' && answerOf(doc) && !replaced.has(id))
    .reverse();
  const isAboutIt = (card: Card) =>
    cited.includes(card.id) || idsNamedIn(card.doc.text).some((id) => related.includes(id));
  const forTheRoom = decided.filter((card) => card.blocks.length === 0 && !isAboutIt(card));
  return [...decided.filter(isAboutIt), ...forTheRoom];
}

function idsNamedIn(text: string): string[] {
  return normalIds(text.match(/\b[TDPA]\d{2,9}\b/gi) ?? []);
}

function decisionRow(card: Card): string {
  const { choice, note, quote } = answerOf(card.doc) ?? {};
  const label = choicesOf(card).find(({ key }) => key === choice)?.label;
  const words = note ?? quote;
  const answer = [label && shorten(label, 160), words && `"${shorten(words, 400)}"`];
  return `${shorten(card.title, 160)} → ${answer.filter(Boolean).join(': ')}`;
}

function resultRow(item: Item): string {
  const { state, doc } = item;
  const { done, artifacts, unverified } = resultOf(doc);
  const lines = Object.entries({ Done: done, Artifacts: artifacts, Unverified: unverified })
    .filter(([, text]) => text !== '')
    .map(([label, text]) => `  ${label}: ${shorten(text, 400)}`);
  return [`${shorten(titleForAgent(item), 100)} (${state})`, ...lines].join('\n');
}

/** As many rows as fit, and then the ids of the rest. */
function list<Entry extends { id: string }>(
  heading: string,
  entries: Entry[],
  describe: (entry: Entry) => string,
): string {
  if (entries.length === 0) return '';
  let text = `${heading}:`;
  for (const [index, entry] of entries.entries()) {
    const row = `\n- ${entry.id}: ${describe(entry)}`;
    if (text.length + row.length > LIST_LENGTH) {
      const rest = entries.slice(index).map(({ id }) => id);
      return `${text}\n- Read the rest with \`rooms show\`: ${shorten(rest.join(', '), 120)}`;
    }
    text += row;
  }
  return text;
}
