// What an older Claude Code can do, found out before a running session is ended for it.
import { refuse } from '../../base/errors.ts';
import { type Finding, isAtLeast } from '../../base/finding.ts';
import { listed } from '../../base/text.ts';
import type { Run } from '../common/adapter.ts';

/** The oldest version with which starting, resuming and delivery have been seen to work. */
export const OLDEST_VERSION = '2.1.240';
/** The version that the test suite runs. */
export const TESTED_VERSION = '2.1.358';

/** A session works without these, so they are left out where they are unknown. */
const OPTIONAL_FLAGS = ['--system-prompt-snapshot', '--name'];
const UPDATE = 'Run `claude update`';

export type Flag = [name: string] | [name: string, value: string];

export function versionFinding(version: string): Finding {
  const subject = 'Claude Code';
  if (isAtLeast(version, TESTED_VERSION)) return { subject, ok: true, text: version };
  const ok = isAtLeast(version, OLDEST_VERSION);
  const text = ok
    ? `${version} is older than the tested ${TESTED_VERSION}`
    : `${version} is too old: rooms needs ${OLDEST_VERSION} or later`;
  return { subject, ok, text, fix: `${UPDATE}.` };
}

/** The flags to pass to this Claude Code. Refuses when it lacks one that a session needs. */
export async function supportedFlags(run: Run, executable: string, flags: Flag[]): Promise<Flag[]> {
  // With no answer, the start itself will show what is wrong.
  const ask = async (flag: string) => (await run([executable, flag]).catch(() => {}))?.stdout ?? '';
  const version = (await ask('--version')).trim();
  if (isAtLeast(version, TESTED_VERSION)) return flags;

  const known = new Set((await ask('--help')).match(/--[a-z][\w-]*/g));
  const kept = flags.filter(([name]) => known.has(name) || !OPTIONAL_FLAGS.includes(name));
  const missing = kept.map(([name]) => name).filter((name) => !known.has(name));
  if (known.size === 0 || missing.length === 0) return kept;
  return refuse(
    `${version} has no ${listed(missing, 'or')}, so nothing was stopped or started. ` +
      `${UPDATE}: rooms needs ${OLDEST_VERSION} or later.`,
  );
}
