// The rules that `set` and `edit` share, so that neither is a way around another command.

import { refuse, refuseOn } from '../base/errors.ts';
import { listed } from '../base/text.ts';
import { isAgent, STEERING } from '../change/actor.ts';
import type { Change } from '../change/change.ts';
import { reportForcedStart, reportResume } from '../change/overrides.ts';
import { reposIn, requireFreeRepos } from '../project/own-room.ts';
import type { Document } from '../record/document.ts';
import type { Brief } from '../room/brief.ts';
import { type Card, onlyOwnerAnswers } from '../room/card.ts';
import { editObjection } from '../room/edit-row.ts';
import type { Item } from '../room/item.ts';
import { humanName } from '../room/load.ts';
import { type AnyRecord, parseRecord } from '../room/parse-record.ts';
import type { Prd, Refinement } from '../room/prd.ts';
import type { Edit } from './edit.ts';
import { checkItem } from './item.ts';

/** On the owner's cards, what decides who answers, whether they did, and what a yes does. */
const OWNERS_FIELDS = [
  'decider',
  'status',
  'door',
  'default',
  'due',
  'type',
  'source',
  'source_hash',
];

/** Checks a record's new text against its old, and saves it. */
export async function saveEdited(
  change: Change,
  before: AnyRecord,
  doc: Document,
  force: boolean,
): Promise<void> {
  refuseOn(editObjection(change.name, before));
  const after = parseRecord(before.file, doc.toBytes(), humanName(change.context.home));
  if (after.kind === 'problem') refuse(`${before.id} would be unreadable: ${after.cause}.`);
  if (after.id !== before.id) refuse(`An id never changes. Keep it as ${before.id}.`);
  const changed = changedKeys(before.doc, after.doc);
  const edit = { change, room: await change.room(), before, after, changed, force };

  if (after.kind === 'item') checkItem(edit as Edit<Item>);
  else if (after.kind === 'card') checkCard(edit as Edit<Card>);
  else if (after.kind === 'brief') await checkBrief(edit as Edit<Brief>);
  else if (after.kind !== 'now') checkPaper(edit as Edit<Prd | Refinement>);
  change.save(after);
  await reportOverride(change, before, after);
}

async function reportOverride(change: Change, before: AnyRecord, after: AnyRecord): Promise<void> {
  if (before.kind === 'brief' && after.kind === 'brief' && before.paused && !after.paused)
    reportResume(change);
  if (
    before.kind === 'item' &&
    after.kind === 'item' &&
    before.state !== 'doing' &&
    after.state === 'doing' &&
    !before.started
  )
    await reportForcedStart(change, after);
}

function changedKeys(before: Document, after: Document): string[] {
  const keys = new Set([...before.frontMatter.fields.keys(), ...after.frontMatter.fields.keys()]);
  const read = (doc: Document, key: string) => [doc.field(key), ...doc.list(key)].join();
  return [...keys].filter((key) => read(before, key) !== read(after, key));
}

function checkCard({ change, before, after, changed, force }: Edit<Card>): void {
  const { actor } = change.context;
  if (!before.isOwners && !after.isOwners) return;
  if (!isAgent(actor)) {
    if (force || before.status === after.status || after.status !== 'final') return;
    refuse(`A status decides nothing. Use \`rooms answer ${change.name} ${after.id}\`.`);
  }
  if (!STEERING.includes(actor.kind)) {
    refuse("Only the lead changes the owner's cards. Ask with `rooms tell`.", 'forbidden');
  }
  const fix = 'Withdraw the card and ask again.';
  if (onlyOwnerAnswers(before)) refuse(`No agent changes ${after.id}. ${fix}`, 'forbidden');
  const sections = ['Answer', 'Options', 'Questions'];
  const guarded = [
    ...changed.filter((key) => OWNERS_FIELDS.includes(key) || before.status === 'final'),
    ...sections.filter((name) => before.doc.section(name) !== after.doc.section(name)),
  ];
  if (guarded.length === 0) return;
  refuse(`No agent changes ${listed(guarded, 'or')} on the owner's card. ${fix}`, 'forbidden');
}

async function checkBrief({
  change,
  room,
  before,
  after,
  changed,
  force,
}: Edit<Brief>): Promise<void> {
  const { actor, home } = change.context;
  if (!STEERING.includes(actor.kind)) {
    refuse("The brief is the lead's. Ask for the change with `rooms tell`.", 'forbidden');
  }
  if (changed.includes('budget_usd') && isAgent(actor)) {
    refuse('Only the owner sets the budget. Ask them on a card.', 'forbidden');
  }
  if (changed.includes('closed') && !force) refuse('Use `rooms close` or `rooms reopen` for that.');
  if (changed.includes('paused') && !force) refuse('Use `rooms pause` or `rooms resume` for that.');
  if (after.closed || after.leadless) return;
  const held = reposIn(home, before);
  const added = reposIn(home, after).filter((repo) => !held.includes(repo));
  await requireFreeRepos(home, added, room.name);
}

function checkPaper({ room, before, after, changed }: Edit<Prd | Refinement>): void {
  if (before.status === 'agreed' || before.status === 'superseded') {
    refuse(
      `${before.id} is ${before.status} and never changes. Use \`rooms rf ${room.name} new\`.`,
    );
  }
  const isStepBack = after.status === 'draft' && changed.join() === 'status';
  if (!isStepBack && changed.some((key) => /^(status|agreed)/.test(key))) {
    const review = before.kind === 'prd' ? `prd ${room.name}` : `rf ${room.name} ${before.id}`;
    refuse(`Only the owner's answer moves ${before.id} on. Run \`rooms ${review} review\`.`);
  }
}
