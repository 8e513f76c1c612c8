// Asking the owner to land a room's work, and acting on their yes.

import { existsSync } from 'node:fs';
import { refuse } from '../base/errors.ts';
import { withLock } from '../base/locks.ts';
import { oneLine } from '../base/text.ts';
import { supersedeCard } from '../change/cards.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { setPrefersPullRequest } from '../github/choices.ts';
import { findOffer } from '../github/offer.ts';
import { openPullRequest } from '../github/open.ts';
import { openPullRequestIn } from '../github/push-fix.ts';
import { approvedWorkspace } from '../project/approval.ts';
import { lenientRoomRepo, requireRepos, roomRepoOf } from '../project/repos.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { isInLine } from '../room/landing.ts';
import { hasNoLead } from '../room/next-steps.ts';
import type { Room } from '../room/room.ts';
import { locks } from '../state/locks.ts';
import { checkoutToMove } from '../workspace/advance.ts';
import { forgetYes, keepYes, movedOnlyByLandings } from '../workspace/approvals.ts';
import { contentsOf } from '../workspace/contents.ts';
import { baseOf, findIntegration, hasUnlandedWork, revivedBy } from '../workspace/integration.ts';
import { type Landed, type Landing, land } from '../workspace/landing.ts';
import type { RoomRepo } from '../workspace/layout.ts';
import { syncBase } from '../workspace/merge.ts';
import { forkPoint, isCommitId, shortCommit } from '../workspace/refs.ts';
import { isSameChange } from '../workspace/same-change.ts';
import { describeItems, itemsNamed, openLandCard } from './land-card.ts';
import { reportInBrief, reportOn } from './land-report.ts';
import { asRefused, type MergeOutcome, syncOutcome } from './outcome.ts';
import { proposeFix, pushFromCard } from './pull-request-fix.ts';
import { inQueue } from './queue.ts';
import { excuseLanding } from './red-base.ts';
import { fallBehindRival } from './rivals.ts';
import { cardWithYes, carryYes, ifNoneIsLanding, setStage } from './standing-yes.ts';
import { doneButUnmerged, ledgerOf, peersIn, reportUnasked } from './whereabouts.ts';

type Asking = {
  summary?: string;
  /** Raise no card while one that the work conflicts with is waiting. */
  givesWay?: boolean;
};

/** One card for each repo that has something to land. */
export function raiseLandCards(
  context: Context,
  name: string,
  asking: Asking = {},
): Promise<MergeOutcome[]> {
  return inQueue(context, name, async (room) => {
    await reportUnasked(context, room);
    const outcomes: MergeOutcome[] = [];
    for (const repo of await reposToLand(context, room)) {
      outcomes.push(await propose(context, room, repo, asking));
    }
    if (outcomes.length > 0) return outcomes;
    const ids = (await doneButUnmerged(context.home, room)).join(' ') || '<Tnn>';
    return refuse(`${name} has nothing to land. Merge an item first: rooms merge ${name} ${ids}.`);
  });
}

/** The repos whose integration branch holds work that has not landed. */
export async function reposToLand({ home }: Context, room: Room): Promise<string[]> {
  const found: string[] = [];
  for (const repo of requireRepos(home, room)) {
    if (await hasUnlandedWork(await lenientRoomRepo(home, room, repo))) found.push(repo);
  }
  return found;
}

/** The caller holds the merge queue. On success the outcome's id is the card's. */
export async function propose(
  context: Context,
  room: Room,
  repo: string,
  { summary, givesWay }: Asking = {},
): Promise<MergeOutcome> {
  const opener = openPullRequestIn(room, repo);
  if (opener) return proposeFix(context, room, opener, summary);
  const { team, workspace } = await approvedWorkspace(context, room, repo);
  const synced = await syncBase(workspace, peersIn(room), true);
  const { base, attempt } = synced;
  if (attempt.outcome !== 'passed') {
    return (await excuseLanding(context, room, { workspace, attempt })) ?? syncOutcome(synced);
  }
  const { commit, gate } = attempt;
  const how = team.repo.land;
  const offer = await findOffer(context.home, {
    repo,
    base,
    isRequired: how === 'pr',
    github: team.repo.github,
  });
  // What is in the way in the owner's checkout does not hinder a pull request.
  if (!offer) await checkoutToMove(repo, base, commit);

  const contents = await contentsOf(workspace, ledgerOf(room, repo), { base: base.tip, commit });
  const remade = { repo, base: base.name, commit, baseCommit: base.tip };
  const passed = { ok: true, outcome: 'passed', gate } as const;
  const earlier = cardWithYes(room, repo, 'land');
  const carried = { ...remade, gate: gate.status, items: contents.merged };
  const objection = earlier && (await carryYes(context, room, earlier, carried));
  if (earlier && !objection) {
    return { ...passed, id: earlier.id, summary: `${earlier.id}: the owner's yes stands.` };
  }
  const unmerged = await doneButUnmerged(context.home, room);
  const revived = (await revivedBy(repo, base, commit)).map(shortCommit);
  const report = await reportOn(room, {
    workspace,
    base: base.name,
    range: [base.tip, commit],
    contents,
    summary,
    looks: [
      { kind: 'asked_again', names: objection ? [objection] : [] },
      { kind: 'revived', names: revived },
      { kind: 'unmerged', names: unmerged },
    ],
  });
  const proposal = {
    repo,
    base: base.name,
    how,
    offer,
    commit,
    baseCommit: base.tip,
    gate,
    report,
    unmerged,
  };
  // Pull requests wait for their reviews side by side.
  const mayWait = givesWay && how !== 'pr' && !offer?.isUsual;
  return withLock(locks.rivals(context.home), async () => {
    const rival = mayWait && (await fallBehindRival(context, room, remade));
    if (rival) return { ...passed, summary: `It waits for ${rival}, which it conflicts with.` };
    const id = await changeRoom(context, room.name, (change) => openLandCard(change, proposal));
    const asks = `${id}: asks the owner whether to land on ${base.name}.`;
    return { ...passed, summary: `${asks} ${reportInBrief(room, report)}`, id };
  });
}

/** The pair of commits that a land card is about. */
export function commitsOn(card: Card): Pick<Landing, 'commit' | 'baseCommit'> {
  const [commit, baseCommit] = [card.doc.field('commit'), card.doc.field('base_commit')];
  if (isCommitId(commit) && isCommitId(baseCommit)) return { commit, baseCommit };
  return refuse(`${card.id} does not name its commits. Run \`rooms land\` for a new card.`);
}

/**
 * Goes by the card alone, so the yes does what the card said, whatever the team file says now.
 * Gives nothing when the yes has to wait for its turn.
 */
export function landFromCard(
  context: Context,
  name: string,
  card: Card,
  choice = 'a',
): Promise<string | undefined> {
  return inQueue(context, name, async (room) => {
    const { doc, id } = card;
    if (!room.cards.some((other) => other.id === id && isUndecided(other))) {
      refuse(`${id} was replaced meanwhile. See \`rooms inbox\`.`, 'changed');
    }
    const repo = doc.field('repo') || requireRepos(context.home, room)[0];
    if (!existsSync(repo)) {
      refuse(`${repo} does not exist. Put it back, or say no and run \`rooms land\` again.`);
    }
    const roomRepo = { ...roomRepoOf(room, repo), base: doc.field('base') || undefined };
    if (choice === 'c' || doc.field('land') === 'pr') {
      const pushed = await push(context, { room, card, roomRepo }, choice);
      return pushed ?? refuse(await replace(context, room, repo, id), 'changed');
    }
    const landed = await ifNoneIsLanding(context, repo, () => landAsOnCard(context, room, card));
    if (landed && landed !== 'busy') return landed;
    if (!doc.field('repo') || !(await mayStand(context, roomRepo, card))) {
      return refuse(await replace(context, room, repo, id), 'changed');
    }
    await keepYes(context.home, repo, { room: name, card: id, ...commitsOn(card) });
    return undefined;
  });
}

/** Whether only the gate, or a conflict, could keep a yes to this card from landing. */
async function mayStand(context: Context, roomRepo: RoomRepo, card: Card): Promise<boolean> {
  const { repo } = roomRepo;
  const [base, integration] = await Promise.all([baseOf(roomRepo), findIntegration(roomRepo)]);
  const seen = commitsOn(card);
  const move = { from: seen.baseCommit, to: base.tip };
  if (!integration || !(await movedOnlyByLandings(context.home, repo, move))) return false;
  if (integration.tip === seen.commit) return true;
  const baseCommit = await forkPoint(repo, base.tip, integration.tip);
  return isSameChange(repo, seen, { commit: integration.tip, baseCommit });
}

/** Gives nothing when either branch has moved. The caller holds the landing lock and the merge queue. */
export async function landAsOnCard(
  context: Context,
  room: Room,
  card: Card,
): Promise<string | undefined> {
  const { doc } = card;
  const repo = doc.field('repo') || requireRepos(context.home, room)[0];
  const roomRepo = { ...roomRepoOf(room, repo), base: doc.field('base') || undefined };
  const landed = await land(context.home, roomRepo, {
    ...commitsOn(card),
    how: doc.field('land') === 'squash' ? 'squash' : 'merge',
    title: oneLine(room.title),
    body: describeItems(itemsNamed(room, doc.list('items'))),
  });
  return landed && recordLanding(context, room, card, { ...landed, repo });
}

export async function recordLanding(
  context: Context,
  room: Room,
  { id }: Card,
  { repo, base, commit }: Landed & { repo: string },
): Promise<string> {
  setPrefersPullRequest(context.home, repo, false);
  const text = `Landed on ${base} as ${shortCommit(commit)}.`;
  const wasInLine = await changeRoom(context, room.name, async (change) => {
    const card = await change.card(id);
    const waited = isInLine(card);
    card.doc.setField('landed', commit);
    if (waited) setStage(change, card);
    change.save(card);
    // A landing that is made at once is told with the answer.
    const quiet = !waited || hasNoLead(room) || undefined;
    change.announce({ to: 'lead', kind: 'status', text, about: id, event: 'landed', quiet });
    return waited;
  });
  if (wasInLine) await forgetYes(context.home, repo, { room: room.name, card: id });
  return text;
}

/** Gives nothing when the work has moved on. A base that has moved does not hinder a pull request. */
async function push(
  context: Context,
  subject: { room: Room; card: Card; roomRepo: RoomRepo },
  choice: string,
): Promise<string | undefined> {
  const { card, roomRepo } = subject;
  const { commit } = commitsOn(card);
  if ((await findIntegration(roomRepo))?.tip !== commit) return undefined;
  if (card.doc.field('updates')) {
    return pushFromCard(context, { ...subject, commit, isStanding: choice === 'c' });
  }
  const base = (await baseOf(roomRepo)).name;
  const opened = await openPullRequest(context, { ...subject, base, commit });
  setPrefersPullRequest(context.home, roomRepo.repo, true);
  return opened;
}

/** Withdraws a card whose branches have moved, tries for a new one, and says how that went. */
async function replace(context: Context, room: Room, repo: string, id: string): Promise<string> {
  await reportUnasked(context, room);
  const next = await propose(context, room, repo).catch(asRefused);
  const moved = `Nothing landed: a branch has moved since ${id}.`;
  if (next.ok && !next.id) return `${moved} ${next.summary}`;
  if (next.ok) return `${moved} Answer ${next.id}, which replaces it.`;
  const text = `${moved} ${next.summary} Then run \`rooms land ${room.name}\`.`;
  await changeRoom(context, room.name, async (change) => {
    supersedeCard(change, await change.card(id), 'a branch has moved');
    change.announce({ from: 'rooms', to: 'lead', kind: 'warning', text, about: id });
  });
  return text;
}
