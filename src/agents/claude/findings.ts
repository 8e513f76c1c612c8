import { join } from 'node:path';
import { readJson, realPath } from '../../base/files.ts';
import { type Finding, isAtLeast } from '../../base/finding.ts';
import type { Home } from '../../record/home.ts';
import type { Run } from '../common/adapter.ts';
import { claudeExecutable, configFolder } from './environment.ts';
import { loginFault } from './login.ts';
import { readSettings } from './status-line.ts';

/** The version that the test suite runs. Older ones may lack the hooks that delivery rests on. */
const TESTED_VERSION = '2.1.358';

type State = { projects?: Record<string, { hasTrustDialogAccepted?: boolean }> };

export async function findings(run: Run, home: Home, repos: string[]): Promise<Finding[]> {
  const subject = 'Claude Code';
  const executable = claudeExecutable(home.env);
  const [version, fault] = await Promise.all([
    run([executable, '--version']),
    loginFault(run, executable),
  ]);
  if (version.code !== 0) {
    const broken = { text: `${executable} does not run`, fix: 'Reinstall it.' };
    return [{ subject, ok: false, ...(fault ?? broken) }];
  }
  const text = version.stdout.trim();
  const outdated = { text: `${text} is older than ${TESTED_VERSION}`, fix: 'Run `claude update`.' };
  return [
    isAtLeast(text, TESTED_VERSION)
      ? { subject, ok: true, text }
      : { subject, ok: false, ...outdated },
    { subject: 'login', ok: !fault, ...(fault ?? { text: 'logged in' }) },
    pluginFinding(home),
    ...repos.map((repo) => trustFinding(home, repo)),
  ];
}

function pluginFinding({ env }: Home): Finding {
  const { enabledPlugins = {}, disableAllHooks } = readSettings(
    join(configFolder(env), 'settings.json'),
  );
  if (disableAllHooks) {
    const fix = "Remove disableAllHooks from Claude Code's settings.";
    return { subject: 'plugin', ok: false, text: 'hooks are off, so agents hear nothing', fix };
  }
  const isInstalled = Object.entries(enabledPlugins).some(
    ([name, isOn]) => isOn && name.startsWith('rooms@'),
  );
  const text = isInstalled
    ? 'installed'
    : 'loaded by the sessions that rooms starts; `rooms connect claude` adds it to your own';
  return { subject: 'plugin', ok: true, text };
}

function trustFinding({ env, user }: Home, repo: string): Finding {
  const { projects = {} } =
    readJson<State>(join(env.CLAUDE_CONFIG_DIR || user, '.claude.json')) ?? {};
  const isTrusted = [repo, realPath(repo)].some((path) => projects[path]?.hasTrustDialogAccepted);
  return isTrusted
    ? { subject: 'trust', ok: true, text: repo }
    : {
        subject: 'trust',
        ok: false,
        text: `${repo} is not trusted yet`,
        fix: 'Run `claude` there once, and accept its trust dialog.',
      };
}
