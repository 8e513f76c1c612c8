import { join } from 'node:path';
import type { Reply } from '../../../tmux/target.ts';
import { explain } from '../../base/errors.ts';
import { readJson, realPath } from '../../base/files.ts';
import { type Finding, isAtLeast } from '../../base/finding.ts';
import type { Home } from '../../record/home.ts';
import { checkLogin, claudeProgram, configFolder } from './environment.ts';
import { readSettings } from './status-line.ts';

/** The version that the test suite runs. Older ones may lack the hooks that delivery rests on. */
const TESTED_VERSION = '2.1.358';

type Run = (argv: string[]) => Promise<Reply>;
type State = { projects?: Record<string, { hasTrustDialogAccepted?: boolean }> };

export async function claudeFindings(run: Run, home: Home, repos: string[]): Promise<Finding[]> {
  const program = claudeProgram(home.env);
  const [version, loginFault] = await Promise.all([
    run([program, '--version']),
    checkLogin(run, program).catch(explain),
  ]);
  if (version.code !== 0) {
    return [fault('Claude Code', loginFault ?? `${program} does not run. Reinstall it.`)];
  }
  const text = version.stdout.trim();
  return [
    isAtLeast(text, TESTED_VERSION)
      ? { subject: 'Claude Code', ok: true, text }
      : fault('Claude Code', `${text} is older than ${TESTED_VERSION}. Run \`claude update\`.`),
    loginFault ? fault('login', loginFault) : { subject: 'login', ok: true, text: 'logged in' },
    pluginFinding(home),
    ...repos.map((repo) => trustFinding(home, repo)),
  ];
}

/** Splits a refusal's "Cause. Fix." in two. */
function fault(subject: string, line: string): Finding {
  const [text = '', ...fix] = line.split('. ');
  return { subject, ok: false, text, fix: fix.join('. ') };
}

function pluginFinding({ env }: Home): Finding {
  const { enabledPlugins = {}, disableAllHooks } = readSettings(
    join(configFolder(env), 'settings.json'),
  );
  if (disableAllHooks) {
    return fault(
      'plugin',
      "hooks are off, so agents hear nothing. Remove disableAllHooks from Claude Code's settings.",
    );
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
