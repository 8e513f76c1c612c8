// Repos, issues and pull requests on GitHub, as their addresses name them.

export type GitHubRepo = { host: string; owner: string; name: string };

/** An issue or a pull request. */
export type Numbered = GitHubRepo & { number: number };

const WEB_ADDRESS =
  /^https?:\/\/(?:www\.)?([\w.-]+)\/([\w.-]+)\/([\w.-]+)\/(issues|pull)\/(\d{1,9})(?:[/?#]\S*)?$/;

export function parseAddress(url: string, kind: 'issues' | 'pull'): Numbered | undefined {
  const [, host = '', owner = '', name = '', found, number] = WEB_ADDRESS.exec(url) ?? [];
  if (found !== kind) return undefined;
  return { host: host.toLowerCase(), owner, name, number: Number(number) };
}

/** `git@host:owner/name.git`, or the same as an ssh, git or https address. */
const REMOTE_URL =
  /^(?:[a-z+]+:\/\/(?:[^@/]+@)?(\w[\w.-]*)(?::\d+)?\/|(?:[^@/]+@)?(\w[\w.-]*):\/?)([\w.-]+)\/([\w.-]+?)(?:\.git)?\/?$/;

/** The host may be an ssh alias, or no GitHub at all. */
export function parseRemoteUrl(url: string): GitHubRepo | undefined {
  const [, inAddress, inShortForm, owner, name] = REMOTE_URL.exec(url) ?? [];
  const host = inAddress ?? inShortForm;
  return host && owner && name ? { host: host.toLowerCase(), owner, name } : undefined;
}

export function fullName({ owner, name }: GitHubRepo): string {
  return `${owner}/${name}`;
}

export function isSameRepo(one: GitHubRepo, other: GitHubRepo): boolean {
  return one.host === other.host && fullName(one).toLowerCase() === fullName(other).toLowerCase();
}
