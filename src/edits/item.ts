// What `set` and `edit` ask of an item, and what follows when they change its state.

import { isDeepStrictEqual } from 'node:util';
import { tierNamed } from '../base/config.ts';
import { refuse, refuseOn } from '../base/errors.ts';
import { didYouMean } from '../base/text.ts';
import { stamp } from '../base/time.ts';
import { isAgent, STEERING } from '../change/actor.ts';
import type { Change } from '../change/change.ts';
import { followEdit } from '../items/changes.ts';
import { announceBlocked, announceFinished, requireOwnItem } from '../items/progress.ts';
import { prerequisitesOf } from '../room/graph.ts';
import { type Item, isOpen } from '../room/item.ts';
import {
  closedObjection,
  dependencyObjection,
  finishObjection,
  isAtWorkerCap,
  prdObjection,
  researchObjection,
  startObjection,
} from '../room/item-rules.ts';
import { bulletsOf } from '../room/item-sections.ts';
import { REVIEWED_COMMIT } from '../room/review-items.ts';
import type { Room } from '../room/room.ts';
import { verdictsOf } from '../room/verdicts.ts';
import type { Edit } from './edit.ts';

export function checkItem(edit: Edit<Item>): void {
  checkFields(edit);
  const { change, room, before, after } = edit;
  if (before.state !== after.state) {
    checkMove(edit);
    followMove(change, room, after);
  }
  followEdit(change, room, before, after);
}

function checkFields(edit: Edit<Item>): void {
  const { change, room, before, after, changed, force } = edit;
  const hasNewVerdicts = !isDeepStrictEqual(verdictsOf(before.doc), verdictsOf(after.doc));
  if (isAgent(change.context.actor) && (hasNewVerdicts || changed.includes(REVIEWED_COMMIT))) {
    refuse(
      'No agent edits a verdict or the commit that it is about. Use `rooms review`.',
      'forbidden',
    );
  }
  const added = prerequisitesOf(after).filter((id) => !prerequisitesOf(before).includes(id));
  if (!force) refuseOn(dependencyObjection(room, after.id, added));
  if (changed.includes('tier') && after.tier) tierNamed(change.context.home.config(), after.tier);
  if (changed.includes('kind') && !after.isResearch && !force) {
    const kind = after.doc.field('kind');
    const hint = didYouMean(kind, ['research']);
    if (hint) refuse(`No kind "${kind}".${hint}`);
  }
  if (passesPrdGate(edit) || !changed.some((key) => key === 'kind' || key === 'cap_h')) return;
  refuseOn(after.state === 'todo' ? researchObjection(room, after) : prdObjection(room, after));
}

function checkMove(edit: Edit<Item>): void {
  const { change, room, after, force } = edit;
  requireOwnItem(change.context, room.name, after);
  if (after.state === 'dropped' && !STEERING.includes(change.context.actor.kind)) {
    refuse('Only the lead drops an item. Say why with `rooms need`.', 'forbidden');
  }
  if (!passesPrdGate(edit) && ['doing', 'review', 'done'].includes(after.state)) {
    refuseOn(prdObjection(room, after));
  }
  if (!force) refuseOn(moveObjection(edit));
}

function passesPrdGate({ change, force }: Edit<Item>): boolean {
  return force && !isAgent(change.context.actor);
}

function moveObjection({ change, room, before, after }: Edit<Item>): string | undefined {
  if (after.state === 'done' || after.state === 'review') {
    return finishObjection(room, after, after.state === 'review');
  }
  if (after.state === 'doing' && before.state === 'todo') {
    const cap = change.context.home.config().hallMonitor.maxThreads;
    const full = `${room.name} is at its cap of ${cap} running items. Wait for one, or use --force.`;
    return startObjection(room, after) ?? (isAtWorkerCap(room, cap) ? full : undefined);
  }
  return isOpen(after) && !isOpen(before)
    ? (closedObjection(room) ?? researchObjection(room, after))
    : undefined;
}

function followMove(change: Change, room: Room, item: Item): void {
  const { state, doc } = item;
  if (state === 'doing' && !item.started) doc.setField('started', stamp(change.at));
  // An item that names an agent never counts as ready.
  if (state === 'todo' && item.agent) doc.setField('agent', '');
  change.log(item, `set state=${state}`);
  if (state === 'done' || state === 'review') announceFinished(change, room, item, state);
  if (state === 'blocked' && !STEERING.includes(change.context.actor.kind)) {
    announceBlocked(change, item, bulletsOf(doc, 'Needs').at(-1) ?? 'see its log');
  }
}
