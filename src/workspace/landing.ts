// Puts an approved commit on the base branch, or into a pull request.
import { refuse } from '../base/errors.ts';
import { noneIfFailed, withGit } from '../base/git.ts';
import { inertText } from '../base/inert-text.ts';
import { run } from '../base/run.ts';
import { advance } from './advance.ts';
import { landedNote, makeCommit } from './commits.ts';
import { type Branch, baseOf, findIntegration, writeNote } from './integration.ts';
import type { RoomRepo } from './layout.ts';
import { configValue, contains, headRef, remoteNames, treeOf } from './refs.ts';

export type Landing = {
  how: 'merge' | 'squash' | 'pr';
  /** The tips of the integration branch and the base when the owner was asked. */
  commit: string;
  baseCommit: string;
  title: string;
  body: string;
};

export type Landed = { base: string } & ({ commit: string } | { url: string });

const REMOTE_TIMEOUT_MS = 300_000;

/** Gives nothing when either branch has moved. The caller holds the merge queue. */
export async function land(roomRepo: RoomRepo, landing: Landing): Promise<Landed | undefined> {
  const { repo } = roomRepo;
  const [base, integration] = await Promise.all([baseOf(roomRepo), findIntegration(roomRepo)]);
  let commit = await finishLanding(roomRepo, landing);
  if (!commit) {
    if (base.tip !== landing.baseCommit || integration?.tip !== landing.commit) return undefined;
    // Its content replaces the base's, which is only right when it holds all of the base.
    if (!(await contains(repo, landing.commit, base.tip))) return undefined;
    if (landing.how === 'pr') {
      return { base: base.name, url: await openPullRequest(roomRepo, integration, base, landing) };
    }
    commit = await makeCommit(repo, {
      tree: await treeOf(repo, landing.commit),
      parents: landing.how === 'squash' ? [base.tip] : [base.tip, landing.commit],
      message: inertText(`${landing.title}\n\n${landing.body}`.trim()),
    });
    await advance(repo, base, commit);
    await catchUp(roomRepo, integration, commit);
  }
  return { base: base.name, commit };
}

type Commits = Pick<Landing, 'commit' | 'baseCommit'>;

/** If an interrupted run has moved the base, does the rest and gives the commit that landed. */
export async function finishLanding(
  roomRepo: RoomRepo,
  landing: Commits,
): Promise<string | undefined> {
  const base = await baseOf(roomRepo);
  if (base.tip === landing.baseCommit) return undefined;
  const commit = await landedAs(roomRepo, base, landing);
  if (!commit) return undefined;
  const integration = await findIntegration(roomRepo);
  if (integration?.tip === landing.commit) await catchUp(roomRepo, integration, commit);
  return commit;
}

/** The commit by which an earlier, interrupted run already landed this very content. */
export async function landedAs(
  roomRepo: RoomRepo,
  base: Branch,
  landing: Commits,
): Promise<string | undefined> {
  const tree = await treeOf(roomRepo.repo, landing.commit);
  const options = {
    format: { commit: '%H', tree: '%T' },
    '--topo-order': null,
    '--no-show-signature': null,
    [`${landing.baseCommit}..${base.tip}`]: null,
    '--': null,
  };
  const log = await withGit(roomRepo.repo, (git) => git.log(options)).catch(noneIfFailed);
  return log?.all.find((entry) => entry.tree === tree)?.commit;
}

/** Merges the landed commit into the integration branch, so that a squash never lands twice. */
async function catchUp({ repo }: RoomRepo, integration: Branch, landed: string): Promise<void> {
  const next = (await contains(repo, landed, integration.tip))
    ? landed
    : await makeCommit(repo, {
        tree: await treeOf(repo, landed),
        parents: [integration.tip, landed],
        message: landedNote(integration.name),
      });
  await advance(repo, integration, next);
}

/** The remote that the base follows, else `origin`, else the only one. */
export async function remoteFor({ repo }: RoomRepo, base: string): Promise<string> {
  const remotes = await remoteNames(repo);
  const followed = await configValue(repo, `branch.${base}.remote`);
  return (
    [followed, 'origin', remotes[0]].find((name) => name && remotes.includes(name)) ??
    refuse(`${repo} has no remote for a pull request. Add one, or set repo.land to merge.`)
  );
}

async function openPullRequest(
  roomRepo: RoomRepo,
  integration: Branch,
  base: Branch,
  { title, body }: Landing,
): Promise<string> {
  const { repo } = roomRepo;
  const options = { cwd: repo, timeoutMs: REMOTE_TIMEOUT_MS };
  const gh = async (args: string[], input?: string) => {
    const { ok, stdout, stderr } = await run('gh', args, { ...options, input });
    return ok ? stdout.trim() : refuse(`gh failed: ${stderr.trim()} Fix that, then answer again.`);
  };
  const branches = [`--base=${base.name}`, `--head=${integration.name}`];
  const remote = await remoteFor(roomRepo, base.name);
  // Asked first, so that nothing is pushed when gh is missing or logged out.
  const open = await gh(['pr', 'list', ...branches, '--json=url', '--jq=.[].url']);
  const refspec = `${integration.tip}:${headRef(integration.name)}`;
  await withGit(repo, (git) => git.push(remote, refspec, ['--no-follow-tags']), options);
  const create = ['pr', 'create', ...branches, `--title=${inertText(title)}`, '--body-file=-'];
  const output = open.match(/^https?:\S+/)?.[0] ?? (await gh(create, inertText(body, 'markdown')));
  await writeNote(roomRepo, 'roomsPushed', integration.tip);
  return output.split('\n').at(-1) ?? '';
}
