// Opens the pull request of a land card. Every step may be repeated, so after a kill or a failure
// the same answer carries on.

import { explain, RoomsError, refuse } from '../base/errors.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { teamOf } from '../project/repos.ts';
import type { Card } from '../room/card.ts';
import type { Room } from '../room/room.ts';
import { NO_TEAM } from '../team/team.ts';
import { writeNote } from '../workspace/integration.ts';
import { integrationBranch, type RoomRepo } from '../workspace/layout.ts';
import { fullName } from './address.ts';
import { pushBranch, type RemoteBranch, remoteTip } from './branches.ts';
import { setOpened } from './choices.ts';
import { draftOf, issuesClosedBy, type PullRequestDraft } from './draft.ts';
import { gh, parseReply } from './gh.ts';
import { refuseWithoutRemote } from './offer.ts';
import { chooseRemotes, type Remotes } from './remotes.ts';

type Plan = Remotes &
  PullRequestDraft & { env: NodeJS.ProcessEnv; repo: string; baseBranch: string };

type Opening = { room: Room; card: Card; roomRepo: RoomRepo; base: string; commit: string };

/** The caller holds the merge queue. Gives a sentence with the link. */
export async function openPullRequest(context: Context, opening: Opening): Promise<string> {
  const { room, card, roomRepo, base, commit } = opening;
  const { env } = context.home;
  const { repo } = roomRepo;
  const { github } = (await teamOf(context.home, room, repo).catch(() => NO_TEAM)).repo;
  const remotes =
    (await chooseRemotes(env, repo, base, github)) ?? refuseWithoutRemote(repo, github);
  const draft = await draftOf(room, card, repo);
  const closing = issuesClosedBy(room, card.doc.list('items'), remotes.base.github);
  const body = [draft.body, ...closing.map((issue) => `Closes ${issue}`)].join('\n\n');
  const plan = { ...remotes, ...draft, body, env, repo, baseBranch: base };

  const url = await pushAndCreate(plan, opening).catch((error) => {
    if (!(error instanceof RoomsError)) throw error;
    return refuse(`${explain(error)} ${card.id} stays open, to be answered again.`);
  });
  const text = `Opened a pull request against ${base}: ${url}`;
  await changeRoom(context, room.name, async (change) => {
    const opened = await change.card(card.id);
    if (opened.doc.field('pr_url') === url) return;
    const fields = {
      repo,
      pr_url: url,
      pr_state: 'open',
      pr_branch: plan.branch,
      pr_remote: plan.head.name,
      pr_base_remote: plan.base.name,
    };
    for (const [key, value] of Object.entries(fields)) opened.doc.setField(key, value);
    setOpened(context.home, opened, true);
    change.save(opened);
    const news = { about: card.id, event: 'pushed', quiet: true } as const;
    change.announce({ ...news, to: 'lead', kind: 'status', text });
  });
  await writeNote(roomRepo, 'roomsPushed', commit);
  return `${text}\nRooms follows it, and tidies up once it is merged.`;
}

async function pushAndCreate(plan: Plan, opening: Opening): Promise<string> {
  const { room, commit } = opening;
  const to = { repo: plan.repo, remote: plan.head.name, branch: plan.branch };
  // Asked first, so that nothing is pushed when gh is missing or logged out.
  const existing = await findOpen(plan);
  const isPushed = (await isFree(to, opening)) && (await pushBranch(to, commit));
  if (!isPushed) {
    refuse(
      `${to.remote} has other work on ${to.branch}. Choose another name with \`rooms pr ${room.name} --branch <name>\`.`,
    );
  }
  return existing ?? (await create(plan));
}

/** A name that the owner typed may be someone else's branch, which a push would move unreviewed. */
async function isFree(
  to: RemoteBranch,
  { room, roomRepo, base, commit }: Opening,
): Promise<boolean> {
  if (to.branch === base) return false;
  const wasUsed = room.cards.some(
    ({ doc }) => doc.field('pr_url') && doc.field('pr_branch') === to.branch,
  );
  if (wasUsed || to.branch === integrationBranch(roomRepo)) return true;
  const tip = await remoteTip(to);
  return !tip || tip === commit || room.cards.some(({ doc }) => doc.field('commit') === tip);
}

type Listed = { url: string; headRepositoryOwner: { login: string } | null };

/** Forks may have branches of the same name, and `gh pr list` cannot tell them apart. */
async function findOpen(plan: Plan): Promise<string | undefined> {
  const args = [`--head=${plan.branch}`, '--json=url,headRepositoryOwner'];
  const listed = parseReply<Listed[]>(hostOf(plan), (await pr(plan, 'list', args)) || '[]');
  const owner = plan.head.github?.owner.toLowerCase();
  return listed.find((pull) => !owner || pull?.headRepositoryOwner?.login.toLowerCase() === owner)
    ?.url;
}

async function create(plan: Plan): Promise<string> {
  const owner = plan.head.github?.owner;
  const isFork = owner !== plan.base.github?.owner;
  const args = [
    `--head=${isFork ? `${owner}:` : ''}${plan.branch}`,
    `--title=${plan.title}`,
    '--body-file=-',
    ...(plan.draft ? ['--draft'] : []),
  ];
  const output = await pr(plan, 'create', args, plan.body);
  return output.match(/^https?:\S+/m)?.[0] ?? refuse('gh gave no address for the pull request.');
}

function hostOf({ base, env }: Plan) {
  return { host: base.github?.host ?? 'GitHub', env };
}

function pr(plan: Plan, verb: string, args: string[], input?: string): Promise<string> {
  const { github } = plan.base;
  const target = github ? [`--repo=${github.host}/${fullName(github)}`] : [];
  const command = ['pr', verb, `--base=${plan.baseBranch}`, ...args, ...target];
  return gh(hostOf(plan), command, { cwd: plan.repo, input });
}
