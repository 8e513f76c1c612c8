// Puts an approved commit on the base branch, or into a pull request.
import { refuse } from '../base/errors.ts';
import { git } from '../base/git.ts';
import { run } from '../base/run.ts';
import { advance } from './advance.ts';
import { makeCommit } from './commits.ts';
import { type Branch, baseOf, findIntegration, writeNote } from './integration.ts';
import type { Site } from './layout.ts';
import { askGit, contains, headRef, treeOf } from './refs.ts';

export type Landing = {
  how: 'merge' | 'squash' | 'pr';
  /** The tips of the integration branch and the base when the owner was asked. */
  commit: string;
  baseCommit: string;
  title: string;
  body: string;
};

export type Landed = { base: string } & ({ commit: string } | { url: string });

const REMOTE_PATIENCE_MS = 300_000;

/** Gives nothing when either branch has moved. The caller holds the merge queue. */
export async function land(site: Site, landing: Landing): Promise<Landed | undefined> {
  const { repo } = site;
  const [base, integration] = await Promise.all([baseOf(site), findIntegration(site)]);
  let commit = await landedAs(site, base, landing);
  if (!commit) {
    if (base.tip !== landing.baseCommit || integration?.tip !== landing.commit) return undefined;
    // Its content replaces the base's, which is only right when it holds all of the base.
    if (!(await contains(repo, landing.commit, base.tip))) return undefined;
    if (landing.how === 'pr') {
      return { base: base.name, url: await openPullRequest(site, integration, base, landing) };
    }
    commit = await makeCommit(repo, {
      tree: await treeOf(repo, landing.commit),
      parents: landing.how === 'squash' ? [base.tip] : [base.tip, landing.commit],
      message: `${landing.title}\n\n${landing.body}`.trim(),
    });
    await advance(repo, base, commit);
  }
  if (integration?.tip === landing.commit) await catchUp(site, integration, commit);
  return { base: base.name, commit };
}

/** The commit by which an earlier, interrupted run already landed this very content. */
async function landedAs(site: Site, base: Branch, landing: Landing): Promise<string | undefined> {
  const tree = await treeOf(site.repo, landing.commit);
  const since = `${landing.baseCommit}..${base.tip}`;
  const log = await askGit(site.repo, ['rev-list', '--topo-order', '--format=%T %H', since, '--']);
  return log?.match(new RegExp(`^${tree} (\\w+)$`, 'm'))?.[1];
}

/** Tells the integration branch of its landing, so that after a squash nothing lands twice. */
async function catchUp({ repo }: Site, integration: Branch, landed: string): Promise<void> {
  const next = (await contains(repo, landed, integration.tip))
    ? landed
    : await makeCommit(repo, {
        tree: await treeOf(repo, landed),
        parents: [integration.tip, landed],
        message: `Note that ${integration.name} has landed`,
      });
  await advance(repo, integration, next);
}

/** The remote that the base follows, else `origin`, else the only one. */
export async function remoteFor({ repo }: Site, base: string): Promise<string> {
  const remotes = (await askGit(repo, ['remote']))?.split('\n') ?? [];
  const followed = await askGit(repo, ['config', `branch.${base}.remote`]);
  return (
    [followed, 'origin', remotes[0]].find((name) => name && remotes.includes(name)) ??
    refuse(`${repo} has no remote for a pull request. Add one, or set repo.land to merge.`)
  );
}

async function openPullRequest(
  site: Site,
  integration: Branch,
  base: Branch,
  { title, body }: Landing,
): Promise<string> {
  const { repo } = site;
  const options = { cwd: repo, timeoutMs: REMOTE_PATIENCE_MS };
  const gh = async (args: string[], input?: string) => {
    const { ok, stdout, stderr } = await run('gh', args, { ...options, input });
    return ok ? stdout.trim() : refuse(`gh failed: ${stderr.trim()} Fix that, then answer again.`);
  };
  const branches = [`--base=${base.name}`, `--head=${integration.name}`];
  const remote = await remoteFor(site, base.name);
  // Asked first, so that nothing is pushed when gh is missing or logged out.
  const open = await gh(['pr', 'list', ...branches, '--json=url', '--jq=.[].url']);
  const refspec = `${integration.tip}:${headRef(integration.name)}`;
  await git(repo, ['push', '-q', '--no-follow-tags', remote, refspec], options);
  const said =
    open.match(/^https?:\S+/)?.[0] ??
    (await gh(['pr', 'create', ...branches, `--title=${title}`, '--body-file=-'], body));
  await writeNote(site, 'roomsPushed', integration.tip);
  return said.split('\n').at(-1) ?? '';
}
