// What `rooms doctor` checks of git, the config, the home and its records.

import { accessSync, constants, existsSync } from 'node:fs';
import { explain } from '../base/errors.ts';
import { type Finding, isAtLeast } from '../base/finding.ts';
import { git } from '../base/git.ts';
import { plural } from '../base/text.ts';
import type { Home } from '../record/home.ts';
import { loadRoom, roomNames } from '../room/load.ts';
import { readNotices } from '../snapshot/notices.ts';
import { damagedFiles } from '../state/kinds.ts';
import { upgradeState } from '../state/version.ts';
import { sandboxes } from './sandboxes.ts';

const OLDEST_GIT = '2.33';
/** `git merge-tree --write-tree`, which tries merges without a checkout, came with this one. */
const GIT_FOR_RADAR = '2.38';

/** Runs a check, so that one which fails is a finding like any other. */
export async function checked(
  subject: string,
  check: () => Finding[] | Promise<Finding[]>,
): Promise<Finding[]> {
  try {
    return await check();
  } catch (error) {
    return [{ subject, ok: false, text: explain(error) }];
  }
}

export async function homeFindings(home: Home): Promise<Finding[]> {
  const findings = await Promise.all([
    checked('git', () => gitFindings(home)),
    checked('config', () => configFindings(home)),
    checked('home', () => folderFindings(home)),
    checked('state', () => stateFindings(home)),
    checked('records', () => recordFindings(home)),
    checked('sandbox', () => sandboxFindings(home)),
  ]);
  return findings.flat();
}

async function gitFindings({ env }: Home): Promise<Finding[]> {
  const text = await git('/', ['--version'], { env });
  const subject = 'git';
  if (isAtLeast(text, GIT_FOR_RADAR)) return [{ subject, ok: true, text }];
  const ok = isAtLeast(text, OLDEST_GIT);
  const lack = ok ? 'cannot warn of conflicts between running items' : 'is too old';
  return [{ subject, ok, text: `${text} ${lack}`, fix: `Install git ${GIT_FOR_RADAR} or later.` }];
}

function configFindings(home: Home): Finding[] {
  const subject = 'config';
  const { warnings } = home.config();
  if (warnings.length > 0) {
    return warnings.map((text) => ({
      subject,
      ok: false,
      text,
      fix: 'Correct or remove that key.',
    }));
  }
  const text = existsSync(home.configFile) ? home.configFile : 'none, so the defaults apply';
  return [{ subject, ok: true, text }];
}

function folderFindings(home: Home): Finding[] {
  const subject = 'home';
  if (!existsSync(home.root))
    return [{ subject, ok: true, text: `${home.root}, made on first use` }];
  for (const folder of [home.root, home.state].filter(existsSync))
    accessSync(folder, constants.W_OK);
  const fix = 'Put that right, then run `rooms sweep`.';
  const notices = readNotices(home).map((text) => ({ subject: 'sweeper', ok: false, text, fix }));
  return [{ subject, ok: true, text: home.root }, ...notices];
}

function stateFindings(home: Home): Finding[] {
  const subject = 'state';
  upgradeState(home);
  const faults = damagedFiles(home).map(({ path, damage, fix }) => ({
    subject,
    ok: false,
    text: `${path} is damaged: ${damage}`,
    fix,
  }));
  return faults.length > 0 ? faults : [{ subject, ok: true, text: home.state }];
}

async function recordFindings(home: Home): Promise<Finding[]> {
  const subject = 'records';
  const rooms = await Promise.all((await roomNames(home)).map((name) => loadRoom(home, name)));
  const faults = rooms.flatMap(({ name, problems }) =>
    problems.map(({ file, cause }) => ({
      subject,
      ok: false,
      text: `${name}/${file}: ${cause}`,
      fix: `Edit ${home.root}/${name}/${file}.`,
    })),
  );
  const count = rooms.reduce((sum, room) => sum + room.records.size, 0);
  const text = `${plural(count, 'record')} in ${plural(rooms.length, 'room')}`;
  return faults.length > 0 ? faults : [{ subject, ok: true, text }];
}

async function sandboxFindings(home: Home): Promise<Finding[]> {
  const subject = 'sandbox';
  return (await sandboxes(home)).map(({ label, isSandboxOn, missing }) => {
    if (!isSandboxOn) return { subject, ok: true, text: `off in ${label}'s user settings` };
    if (missing.length === 0) return { subject, ok: true, text: 'agents may write the home' };
    const text = `sandboxed agents may not write ${missing.join(' or ')}`;
    return { subject, ok: false, text, fix: 'Run `rooms install` in a terminal.' };
  });
}
