// What an item needs before it starts and before it ends. Each gives the objection, if any.
import { listed, plural } from '../base/text.ts';
import { normalId } from '../record/layout.ts';
import { reaches } from './graph.ts';
import { type Item, isOpen } from './item.ts';
import { acceptanceOf, bulletsOf, resultOf } from './item-sections.ts';
import { holdFinder, waitsFor } from './plan.ts';
import { RESEARCH_LIMITS } from './prd.ts';
import { isActive, isBuildLocked, itemIn, type Room, unreadableObjection } from './room.ts';

/** The PRD gate. Only the owner may force this one. */
export function prdObjection(room: Room, item: Item): string | undefined {
  if (!isBuildLocked(room)) return undefined;
  if (!item.isResearch) {
    return `${item.id} cannot start before the PRD is agreed. Run \`rooms prd ${room.name} review\`.`;
  }
  return researchObjection(room, item);
}

export function researchObjection(room: Room, item: Item): string | undefined {
  if (!isBuildLocked(room) || !item.isResearch || !isOpen(item)) return undefined;
  const { capHours, open } = RESEARCH_LIMITS;
  if ((item.capHours ?? Number.POSITIVE_INFINITY) > capHours) {
    return `Until the PRD is agreed, research is capped at ${capHours} hours. Give it a cap of ${capHours} or less.`;
  }
  const others = room.items.filter((it) => it.isResearch && isOpen(it) && it.id !== item.id);
  if (others.length < open) return undefined;
  const ids = others.map(({ id }) => id);
  return `Until the PRD is agreed, at most ${open} research items may be open. Finish or drop one of ${listed(ids, 'or')}.`;
}

/** Everything else that stands in the way of starting, apart from the worker cap. */
export function startObjection(room: Room, item: Item): string | undefined {
  const { id, doc } = item;
  const edit = (section: string) => `\`rooms edit ${room.name} ${id} --section ${section}\``;
  if (!isActive(room)) return inactiveObjection(room);
  if (acceptanceOf(doc).length === 0 && !item.isChat) {
    return `${id} has no acceptance lines. Say what done means with ${edit('Acceptance')}.`;
  }
  if (bulletsOf(doc, 'Inputs').length === 0 && !item.isReview) {
    return `${id} has no inputs. Say what to read with ${edit('Inputs')}.`;
  }
  const first = waitsFor(room, item).filter((other) => other !== 'PRD');
  if (first.length > 0)
    return `${id} waits for ${listed(first)}. Finish that first, or use --force.`;
  const hold = holdFinder(room)(item);
  return hold && `${id} is held by ${hold}. Wait for that, or use --force.`;
}

export function closedObjection(room: Room): string | undefined {
  return room.brief.closed && `${room.name} is closed. Run \`rooms reopen ${room.name}\` first.`;
}

export function inactiveObjection(room: Room): string | undefined {
  const { name, brief } = room;
  const paused = brief.paused
    ? `${name} is paused. Run \`rooms resume ${name}\` first.`
    : undefined;
  return unreadableObjection(room, 'BRIEF') ?? closedObjection(room) ?? paused;
}

export function isAtWorkerCap(room: Room, cap: number): boolean {
  return room.items.filter(({ state }) => state === 'doing').length >= cap;
}

/** Reads `item.doc`, so it sees a Result that was written a moment ago. */
export function finishObjection(room: Room, item: Item, forReview: boolean): string | undefined {
  if (item.isChat) return undefined;
  const { done, next } = resultOf(item.doc);
  const unticked = acceptanceOf(item.doc).filter(({ ticked }) => !ticked).length;
  const lacks = [
    done === '' && 'a Done: line (--done "what now works")',
    !saysWhatIsNext(room, next) && 'a Next: that names a record or says none (--next "none (why)")',
    !forReview && unticked > 0 && `ticks on ${plural(unticked, 'acceptance line')} (--tick all)`,
  ].filter((lack) => lack !== false);
  return lacks.length > 0 ? `${item.id} still needs ${listed(lacks)}.` : undefined;
}

export function dependencyObjection(room: Room, id: string, wanted: string[]): string | undefined {
  const unknown = wanted.find((other) => other !== id && !itemIn(room, other));
  if (unknown) return `No item ${unknown} in ${room.name}. Add it first.`;
  const circular = wanted.find((other) => reaches(room, other, id));
  return (
    circular && `${id} cannot wait for ${circular}: that makes a cycle. Remove one of the links.`
  );
}

/** Whether the text holds the id of a record in this room. */
export function namesRecord(room: Room, text: string): boolean {
  const ids = text.match(/\b(?:T|D|P|A|RF)\d{1,9}\b/gi) ?? [];
  return ids.some((id) => room.records.has(normalId(id)));
}

function saysWhatIsNext(room: Room, next: string): boolean {
  return /^none\s*\(\s*[^\s)]/i.test(next) || namesRecord(room, next);
}
