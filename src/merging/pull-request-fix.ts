// While a pull request is open, landing means pushing to its branch: on a land card of its own,
// or at once under the owner's standing yes.

import { explain, RoomsError, refuse } from '../base/errors.ts';
import { clock } from '../base/time.ts';
import { openCard, supersedeCard } from '../change/cards.ts';
import { type Change, changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { fetchBranch } from '../github/branches.ts';
import { STANDING_PUSHES, setStandingPushes, standingPushesLeft } from '../github/choices.ts';
import { branchOfPullRequest, pushFix } from '../github/push-fix.ts';
import { approvedWorkspace } from '../project/approval.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { addAnswer, answerOf } from '../room/card-sections.ts';
import type { StoredReport } from '../room/land-report.ts';
import { pullRequestOn } from '../room/pull-request.ts';
import type { Room } from '../room/room.ts';
import { contentsOf } from '../workspace/contents.ts';
import type { Draft } from '../workspace/draft.ts';
import type { GateResult } from '../workspace/gate.ts';
import { baseOf, ensureIntegration, readNote, writeNote } from '../workspace/integration.ts';
import { INTEGRATION, type RoomRepo } from '../workspace/layout.ts';
import { contains, shortCommit } from '../workspace/refs.ts';
import { tryChanges } from '../workspace/trial.ts';
import { landCards } from './land-card.ts';
import { reportAsText, reportInBrief, reportOn } from './land-report.ts';
import { causeOf, type MergeOutcome, outcomeOf } from './outcome.ts';
import { ledgerOf } from './whereabouts.ts';

/** `opener` is the land card that opened the pull request, and `head` what its branch has now. */
type Fix = {
  opener: Card;
  commit: string;
  head: string;
  gate: GateResult;
  report: StoredReport;
};

/** Takes in what others have pushed, and runs the gate. The caller holds the merge queue. */
export async function proposeFix(
  context: Context,
  room: Room,
  opener: Card,
  leadsSummary?: string,
): Promise<MergeOutcome> {
  const branch = branchOfPullRequest(context.home, opener);
  const { repo } = branch;
  const { workspace } = await approvedWorkspace(context, room, repo);
  const integration = await ensureIntegration(workspace);
  // Offline, the card can still be raised. Its push then finds out whether the branch has moved.
  const head =
    (await fetchBranch(branch).catch(() => readNote(workspace, 'roomsPushed'))) ??
    opener.doc.field('commit');
  const theirs = `${branch.remote}/${branch.branch}`;
  const build = async (draft: Draft) => {
    if (await contains(repo, integration.tip, head)) return;
    await draft.merge(head);
    await draft.commit(`Merge ${theirs} into ${integration.name}`);
  };
  const attempt = await tryChanges(workspace, { integration, member: INTEGRATION, build });
  if (attempt.outcome !== 'passed') {
    const cause = `${integration.name} does not work with ${theirs}. ${causeOf(attempt)}`;
    const advice = `Add an item whose worker merges ${theirs} and puts that right.`;
    return { ...outcomeOf(attempt, `${cause} ${advice}`), against: theirs };
  }

  const { commit, gate } = attempt;
  const base = await baseOf(workspace);
  const contents = await contentsOf(workspace, ledgerOf(room, repo), { base: base.tip, commit });
  const report = await reportOn(room, {
    workspace,
    base: base.name,
    range: [head, commit],
    contents,
    summary: leadsSummary,
  });
  const facts = reportInBrief(room, report);
  const fix = {
    opener,
    commit,
    head,
    gate,
    report: { ...report, note: opener.doc.field('pr_url') },
  };
  const pushed = !(await holdsDeclined(room, fix)) && (await pushUnasked(context, workspace, fix));
  if (pushed) return { ok: true, outcome: 'passed', summary: `${pushed} ${facts}`, gate };
  const { id } = await changeRoom(context, room.name, (change) => openFixCard(change, fix));
  const summary = `${id}: asks the owner whether to push to ${nameOf(opener)}. ${facts}`;
  return { ok: true, outcome: 'passed', summary, id, gate };
}

/** A no outweighs a standing yes. One with a note asks for changes, and stops only that commit. */
async function holdsDeclined(room: Room, { opener, commit, head }: Fix): Promise<boolean> {
  const repo = opener.doc.field('repo');
  for (const { status, doc } of landCards(room, repo)) {
    const answer = status === 'final' && doc.field('updates') === opener.id && answerOf(doc);
    if (!answer || answer.choice === 'a' || answer.choice === 'c') continue;
    const declined = doc.field('commit');
    const isHeld = answer.note ? declined === commit : await contains(repo, commit, declined);
    if (isHeld && !(await contains(repo, head, declined))) return true;
  }
  return false;
}

function nameOf(opener: Card): string {
  return `pull request #${pullRequestOn(opener)?.number}`;
}

function pushedText(opener: Card, commit: string): string {
  return `Pushed ${shortCommit(commit)} to ${nameOf(opener)}: ${opener.doc.field('pr_url')}`;
}

async function openFixCard(change: Change, fix: Fix): Promise<Pick<Card, 'id' | 'doc'>> {
  const { opener, commit, head, gate, report } = fix;
  const items = report.items.map(({ id }) => id);
  const room = await change.room();
  const repo = opener.doc.field('repo');
  const open = landCards(room, repo).filter(isUndecided);
  const same = open.find(({ doc }) => doc.field('updates') && doc.field('commit') === commit);
  if (same) {
    change.save(same);
    return same;
  }
  const card = await openCard(change, {
    type: 'land',
    title: `Push to ${nameOf(opener)}, "${room.title}"?`,
    options: [
      'Push it',
      'Do not push it',
      `Push it, and the next ${STANDING_PUSHES} fixes without asking`,
    ],
    why: reportAsText(room, report),
    fields: {
      ...{ commit, base_commit: head, base: opener.doc.field('base'), land: 'pr' },
      ...{ gate: gate.status, repo, items, updates: opener.id },
      supersedes: open.at(-1)?.id ?? '',
      report: JSON.stringify(report),
    },
  });
  for (const old of open) supersedeCard(change, old, `replaced by ${card.id}`);
  return card;
}

/** The push is recorded on an answered card, like any other. If it fails, the owner is asked. */
async function pushUnasked(
  context: Context,
  roomRepo: RoomRepo,
  fix: Fix,
): Promise<string | undefined> {
  const { home } = context;
  const { opener, commit } = fix;
  const left = standingPushesLeft(home, opener);
  if (left === 0) return undefined;
  const isPushed = await pushFix(home, opener, commit).catch((error) => {
    if (!(error instanceof RoomsError)) throw error;
    context.progress(explain(error));
  });
  if (!isPushed) return undefined;
  setStandingPushes(home, opener, left - 1);
  const text = `${pushedText(opener, commit)} (on the owner's standing yes).`;
  await changeRoom(context, roomRepo.room, async (change) => {
    const { id, doc } = await openFixCard(change, fix);
    doc.setField('status', 'final');
    addAnswer(doc, { choice: 'a', by: 'rooms', at: clock(change.at), source: 'standing yes' });
    const news = { about: id, event: 'pushed', card: { choice: 'a' }, quiet: true } as const;
    change.announce({ ...news, from: 'rooms', to: 'lead', kind: 'decision', text });
  });
  await writeNote(roomRepo, 'roomsPushed', commit);
  return text;
}

type Yes = { room: Room; card: Card; roomRepo: RoomRepo; commit: string; isStanding: boolean };

/** Acts on a yes to such a card. Gives nothing when the pull request's branch has moved. */
export async function pushFromCard(context: Context, yes: Yes): Promise<string | undefined> {
  const { room, card, roomRepo, commit, isStanding } = yes;
  const opener = room.cards.find(({ id }) => id === card.doc.field('updates'));
  if (!opener || pullRequestOn(opener)?.state !== 'open') {
    refuse(`The pull request of ${card.id} is no longer open. Run \`rooms land ${room.name}\`.`);
  }
  if (!(await pushFix(context.home, opener, commit))) return undefined;
  if (isStanding) setStandingPushes(context.home, opener, STANDING_PUSHES);
  await writeNote(roomRepo, 'roomsPushed', commit);
  return pushedText(opener, commit);
}
