// Asking the owner to back a landing out, and acting on their yes. The room may be closed and pruned.
import { refuse, refuseOn } from '../base/errors.ts';
import { oneLine } from '../base/text.ts';
import { supersedeCard } from '../change/cards.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { approvedWorkspace } from '../project/approval.ts';
import { requireRepos } from '../project/repos.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { isInLine, LANDING_NOTE } from '../room/landing.ts';
import { loadRoom } from '../room/load.ts';
import { pullRequestOn } from '../room/pull-request.ts';
import { type Room, unreadableObjection } from '../room/room.ts';
import { advance } from '../workspace/advance.ts';
import { forgetYes, keepYes, movedOnlyByLandings, noteApproved } from '../workspace/approvals.ts';
import { diffOf } from '../workspace/diff.ts';
import { localBaseOf } from '../workspace/integration.ts';
import { landedAs } from '../workspace/landing.ts';
import { TRIAL, type Workspace } from '../workspace/layout.ts';
import { leftoverOf, removeLeftover } from '../workspace/leftovers.ts';
import { commitOf, contains, shortCommit, tipOf } from '../workspace/refs.ts';
import { inMergeQueue } from '../workspace/trial.ts';
import { tryUndo } from '../workspace/undo.ts';
import { noteLandings } from './interrupted.ts';
import { commitsOn } from './land.ts';
import { itemsNamed, landCards, wasAccepted } from './land-card.ts';
import { asRefused, causeOf, isFailure, type MergeOutcome, outcomeOf } from './outcome.ts';
import { cardWithYes, carryYes, ifNoneIsLanding, setStage } from './standing-yes.ts';
import { tearDown } from './teardown.ts';
import { openUndoCard, undoCards, undoOf } from './undo-card.ts';

/** As `inQueue`, in a closed room too. First it notes any undo that a kill left unrecorded. */
function inAnyQueue<Result>(context: Context, name: string, work: (room: Room) => Promise<Result>) {
  const { home, progress } = context;
  return inMergeQueue({ paths: home, room: name, show: progress }, async () => {
    const room = await loadRoom(home, name);
    refuseOn(unreadableObjection(room, 'BRIEF'));
    return work(await noteLandings(context, room));
  });
}

/** One card for each repo, about the room's latest landing there that still stands. */
export async function raiseUndoCards(context: Context, name: string): Promise<MergeOutcome[]> {
  const repos = requireRepos(context.home, await loadRoom(context.home, name));
  return inAnyQueue(context, name, async (room) => {
    const outcomes: MergeOutcome[] = [];
    for (const repo of repos) {
      const landing = landCards(room, repo).findLast((it) => isLanded(it) && !undoOf(room, it));
      if (landing) outcomes.push(await propose(context, room, repo, landing));
    }
    return outcomes.length > 0 ? outcomes : refuse(whyNothingToUndo(room));
  });
}

function isLanded(card: Card): boolean {
  if (pullRequestOn(card)) return pullRequestOn(card)?.state === 'merged';
  const isPush = card.doc.field('updates') !== '' || card.doc.field('land') === 'pr';
  return !isPush && (wasAccepted(card) || card.doc.field('landed') !== '');
}

function whyNothingToUndo(room: Room): string {
  const { name, cards } = room;
  const undo = cards.findLast(({ type, doc }) => type === 'undo' && doc.field('landed'));
  if (undo) {
    const commit = shortCommit(undo.doc.field('landed'));
    return `${undo.id} has already backed ${name} out, as ${commit}. \`git revert ${commit}\` brings it back.`;
  }
  const open = cards.flatMap((card) => pullRequestOn(card) ?? []).find((it) => it.state === 'open');
  if (open) return `${name} has not landed: its pull request is open. Close it at ${open.url}.`;
  return `${name} has landed nothing, so there is nothing to undo. \`rooms revert ${name} <Tnn>\` backs out a merged item.`;
}

/** On success the outcome's id is the card's. */
async function propose(
  context: Context,
  room: Room,
  repo: string,
  landing: Card,
): Promise<MergeOutcome> {
  const pull = pullRequestOn(landing);
  if (pull) {
    refuse(
      `${room.name} was merged on GitHub, which a commit here would not change. Press Revert at ${pull.url}, which opens a pull request that backs it out.`,
    );
  }
  const approved = await approvedWorkspace(context, room, repo);
  const workspace = { ...approved.workspace, base: landing.doc.field('base') || undefined };
  const base = await localBaseOf(workspace);
  // The first release did not note the commit on the card.
  const found =
    landing.doc.field('landed') || (await landedAs(workspace, base, commitsOn(landing)));
  const gone = `${base.name} no longer has what ${landing.id} landed, so there is nothing to undo. See \`git log ${base.name}\`.`;
  const landed = (found && (await commitOf(repo, found))) || refuse(gone);
  const subject = `Revert "${oneLine(room.title)}"`;
  const before = commitsOn(landing).baseCommit;
  const attempt =
    (await tryUndo(workspace, base, { landed, before, subject }).finally(() =>
      tidy(context, room, workspace),
    )) ?? refuse(gone);
  if (isFailure(attempt)) {
    const fix = `Undo the work that builds on it first, or run \`rooms do "Revert ${shortCommit(landed)}"\`.`;
    const cause = `${landing.id} cannot be backed out of ${base.name} by itself. ${causeOf(attempt)}`;
    return outcomeOf(attempt, `${cause} ${fix}`);
  }
  const { commit, gate } = attempt;
  const remade = { repo, base: base.name, commit, baseCommit: base.tip };
  const passed = { ok: true, outcome: 'passed', gate } as const;
  const earlier = cardWithYes(room, repo, 'undo');
  const carried = { ...remade, gate: gate.status, items: landing.doc.list('items') };
  if (earlier && !(await carryYes(context, room, earlier, carried))) {
    return { ...passed, id: earlier.id, summary: `${earlier.id}: the owner's yes stands.` };
  }
  const facts = `${(await diffOf(repo, [base.tip, commit], false)).summary}. ${gate.summary}`;
  const id = await changeRoom(context, room.name, (change) =>
    openUndoCard(change, { ...remade, landing, landed, gate, facts }),
  );
  const summary = `${id}: asks the owner whether to back ${landing.id} out of ${base.name}. ${facts}`;
  return { ...passed, id, summary };
}

/** Nothing would prune a closed room again. */
async function tidy(context: Context, room: Room, workspace: Workspace): Promise<void> {
  const trial = room.brief.closed && (await leftoverOf(workspace, TRIAL));
  if (!trial) return;
  await tearDown(context, room, workspace, trial);
  await removeLeftover(workspace, trial);
}

/** Gives nothing when the yes has to wait for its turn. */
export function undoFromCard(
  context: Context,
  name: string,
  { id }: Card,
): Promise<string | undefined> {
  return inAnyQueue(context, name, async (room) => {
    const card = room.cards.find((each) => each.id === id && isUndecided(each));
    if (!card) return refuse(`${id} was replaced meanwhile. See \`rooms inbox\`.`, 'changed');
    const repo = card.doc.field('repo');
    const undone = await ifNoneIsLanding(context, repo, () => undoAsOnCard(context, room, card));
    if (undone && undone !== 'busy') return undone;
    const seen = commitsOn(card);
    const to = await tipOf(repo, card.doc.field('base'));
    const isIntact = to && (await commitOf(repo, seen.commit));
    if (
      isIntact &&
      (await movedOnlyByLandings(context.home, repo, { from: seen.baseCommit, to }))
    ) {
      await keepYes(context.home, repo, { room: name, card: id, ...seen });
      return undefined;
    }
    await changeRoom(context, name, async (change) =>
      supersedeCard(change, await change.card(id), 'the base has moved'),
    );
    const next = await proposeAgain(context, room, card);
    const fix = next.ok ? `Answer ${next.id}, which replaces it.` : next.summary;
    return refuse(`Nothing was undone: the base has moved since ${id}. ${fix}`, 'changed');
  });
}

function proposeAgain(context: Context, room: Room, { doc }: Card): Promise<MergeOutcome> {
  const landing = room.cards.find(({ id }) => id === doc.field('undoes'));
  const proposing = async () =>
    propose(context, room, doc.field('repo'), landing ?? refuse('Its land card is gone.'));
  return proposing().catch(asRefused);
}

/** The caller holds the repo's landing lock. */
export function undoInTurn(context: Context, name: string, id: string): Promise<void> {
  return inAnyQueue(context, name, async (room) => {
    const inLine = (current: Room, repo: string) =>
      undoCards(current, repo).find((card) => card.id === id && isInLine(card));
    const repo = room.cards.find((card) => card.id === id)?.doc.field('repo') ?? '';
    const card = inLine(room, repo);
    if (!card) return;
    if (card.doc.field('landed')) return void (await undoAsOnCard(context, room, card));
    const outcome = await proposeAgain(context, room, card);
    const remade = inLine(await loadRoom(context.home, name), repo);
    if (!remade) return;
    if (outcome.id === id && (await undoAsOnCard(context, room, remade))) return;
    if (outcome.ok) refuse(`${card.doc.field('base')} moved while the gate ran.`);
    await changeRoom(context, name, async (change) => {
      const lapsed = await change.card(id);
      setStage(change, lapsed, 'lapsed', oneLine(outcome.summary));
      const text = `Nothing was undone by ${id}. ${lapsed.doc.field(LANDING_NOTE)}`;
      change.announce({ from: 'rooms', to: 'owner', kind: 'warning', text, about: id });
    });
    await forgetYes(context.home, repo, { room: name, card: id });
  });
}

/** Gives nothing when the base has moved. */
async function undoAsOnCard(context: Context, room: Room, card: Card): Promise<string | undefined> {
  const { id, doc } = card;
  const [repo, name] = [doc.field('repo'), doc.field('base')];
  const { commit, baseCommit } = commitsOn(card);
  if (!doc.field('landed')) {
    const tip = await tipOf(repo, name);
    if (tip !== baseCommit || !(await contains(repo, commit, tip))) return undefined;
    await noteApproved(context.home, repo, commit);
    await advance(repo, { name, tip }, commit);
  }
  const text = `Backed ${doc.field('undoes')} out of ${name} as ${shortCommit(commit)}.`;
  await changeRoom(context, room.name, async (change) => {
    const current = await change.room();
    const done = await change.card(id);
    done.doc.setField('landed', commit);
    if (isInLine(done)) setStage(change, done);
    change.save(done);
    for (const item of itemsNamed(current, doc.list('items'))) {
      change.log(item, `backed out of ${name} by ${id}`);
    }
    const quiet = !isInLine(card) || Boolean(current.brief.closed) || undefined;
    const news = `${text} Merging an item again restores its work.`;
    change.announce({
      to: 'lead',
      kind: 'status',
      text: news,
      about: id,
      event: 'reverted',
      quiet,
    });
  });
  await forgetYes(context.home, repo, { room: room.name, card: id });
  return text;
}
