// Which GitHub repo a pull request goes to, and which remote takes its branch.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ifExists } from '../base/files.ts';
import { withGit } from '../base/git.ts';
import { run } from '../base/run.ts';
import { configValue } from '../workspace/refs.ts';
import { fullName, type GitHubRepo, parseRemoteUrl } from './address.ts';

/** `github` is absent when its address is not one of GitHub's. */
export type Remote = { name: string; github?: GitHubRepo };

/** The two differ for a fork. */
export type Remotes = { base: Remote; head: Remote };

/**
 * As gh does, it prefers the choice of `gh repo set-default`, then `upstream`. The branch goes
 * where `git push` would send the base. With no remote on GitHub, both are that one.
 * @param named The team file's `repo.github`, which comes before all of that and must be a remote.
 */
export async function chooseRemotes(
  env: NodeJS.ProcessEnv,
  repo: string,
  base?: string,
  named?: string,
): Promise<Remotes | undefined> {
  const all = await remotesOf(env, repo);
  const onGitHub = all.filter(({ github }) => github);
  const asked = onGitHub.find(
    ({ github }) => github && fullName(github).toLowerCase() === named?.toLowerCase(),
  );
  if (named && !asked) return undefined;
  const candidates = onGitHub.length > 0 ? onGitHub : all;
  const [first] = candidates;
  if (!first || candidates.length === 1) return first && { base: first, head: first };

  const setting = (key: string) => configValue(repo, key);
  const among = (...names: (string | undefined)[]) =>
    names.flatMap((name) => candidates.find((remote) => remote.name === name) ?? [])[0];
  const followed = base && (await setting(`branch.${base}.remote`));
  if (onGitHub.length === 0) {
    const remote = among(followed, 'origin') ?? first;
    return { base: remote, head: remote };
  }
  let chosen: string | undefined;
  for (const { name } of candidates) {
    if ((await setting(`remote.${name}.gh-resolved`)) === 'base') chosen = name;
  }
  const target = among(asked?.name, chosen, 'upstream', followed, 'origin') ?? first;
  const pushRemote = base && (await setting(`branch.${base}.pushRemote`));
  const head = among(pushRemote, await setting('remote.pushDefault'), 'origin') ?? target;
  return { base: target, head };
}

/** Where the repo's issues are. `named` needs no remote for that. */
export async function gitHubRepoOf(
  env: NodeJS.ProcessEnv,
  repo: string,
  named?: string,
): Promise<GitHubRepo | undefined> {
  const found = (await chooseRemotes(env, repo, undefined, named))?.base.github;
  return found ?? (named ? parseRemoteUrl(`${env.GH_HOST || 'github.com'}:${named}`) : undefined);
}

async function remotesOf(env: NodeJS.ProcessEnv, repo: string): Promise<Remote[]> {
  const remotes: Remote[] = [];
  for (const { name, refs } of await withGit(repo, (git) => git.getRemotes(true))) {
    // `insteadOf` may rewrite an address to GitHub's, or away from it.
    const github =
      (await gitHubRepoAt(env, refs.fetch)) ??
      (await gitHubRepoAt(env, (await configValue(repo, `remote.${name}.url`)) ?? ''));
    remotes.push({ name, github });
  }
  return remotes;
}

async function gitHubRepoAt(env: NodeJS.ProcessEnv, url: string): Promise<GitHubRepo | undefined> {
  const repo = parseRemoteUrl(url);
  if (!repo) return undefined;
  const isAlias = !isGitHubHost(env, repo.host) && !/^(?:https?|git):/.test(url);
  const named = isAlias ? await hostBehindAlias(env, repo.host) : repo.host;
  const host = named.replace(/^(?:ssh|www)\.(?=github\.com$)/, '');
  return isGitHubHost(env, host) ? { ...repo, host } : undefined;
}

/** `ssh -G` only reads the user's ssh config. */
async function hostBehindAlias(env: NodeJS.ProcessEnv, alias: string): Promise<string> {
  const result = await run('ssh', ['-G', alias], { env, timeoutMs: 5000 }).catch(() => undefined);
  return /^hostname (\S+)/m.exec(result?.stdout ?? '')?.[1] ?? alias;
}

/** github.com, or an Enterprise host that gh knows. gh is never sent to any other. */
export function isGitHubHost(env: NodeJS.ProcessEnv, host: string): boolean {
  if (host === 'github.com' || host === env.GH_HOST) return true;
  const configHome = env.XDG_CONFIG_HOME || join(env.HOME ?? '', '.config');
  const file = join(env.GH_CONFIG_DIR || join(configHome, 'gh'), 'hosts.yml');
  const lines = ifExists(() => readFileSync(file, 'utf8'))?.split('\n') ?? [];
  return lines.some((line) => line.startsWith(`${host}:`));
}
