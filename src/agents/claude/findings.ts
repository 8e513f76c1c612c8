import { join } from 'node:path';
import { readJson, realPath } from '../../base/files.ts';
import type { Finding } from '../../base/finding.ts';
import type { Home } from '../../record/home.ts';
import type { Machine, Run } from '../common/adapter.ts';
import { claudeExecutable, configFolder } from './environment.ts';
import { loginFault, tmuxLoginFault } from './login.ts';
import { readSettings } from './status-line.ts';
import { versionFinding } from './version.ts';

type State = { projects?: Record<string, { hasTrustDialogAccepted?: boolean }> };

export async function findings(
  run: Run,
  home: Home,
  repos: string[],
  machine: Machine,
): Promise<Finding[]> {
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
  const loginTrouble = fault ?? (await tmuxLoginFault(run, executable, machine));
  return [
    versionFinding(version.stdout.trim()),
    { subject: 'login', ok: !loginTrouble, ...(loginTrouble ?? { text: 'logged in' }) },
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
        text: `${repo} is not trusted yet, so agents would stop at a dialog`,
        fix: 'Run `claude` there once, and accept its trust dialog.',
      };
}
