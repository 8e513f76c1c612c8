// What `rooms doctor` proves of the path from a message to an agent.
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PROGRAMS, variablesFor } from '../agents/registry.ts';
import { plainText } from '../base/encoding.ts';
import { ifExists } from '../base/files.ts';
import type { Finding } from '../base/finding.ts';
import { lastingCommand, rootForSessions } from '../base/plugin-copy.ts';
import { run } from '../base/run.ts';
import { shorten } from '../base/text.ts';
import type { Home } from '../record/home.ts';
import { leaveNotice } from '../sessions/conversation.ts';
import { localMachine } from '../sessions/machine.ts';
import { labelOf, listMembers } from '../sessions/member.ts';
import { observe } from '../sessions/observe.ts';
import { LOCAL } from '../sessions/targets.ts';
import { checked } from './home-findings.ts';

const subject = 'hooks';
const CONVERSATION = 'doctor';
const MESSAGE = '[rooms] A test by `rooms doctor`.';
const HOOK_LIMIT_MS = 60_000;

export async function hookFindings(home: Home, serviceFiles: string[]): Promise<Finding[]> {
  const found = await Promise.all([
    checked(subject, () => hookPathFindings(home)),
    checked(subject, () => hearingFindings(home)),
    checked(subject, () => storedPathFindings(home, serviceFiles)),
  ]);
  return found.flat();
}

/**
 * Plays an agent: starts a conversation through the hook script that sessions use, rings its bell,
 * and expects to be woken with the message. It has a throwaway state folder, and calls no model.
 */
export async function hookPathFindings(home: Home): Promise<Finding[]> {
  const root = rootForSessions(home);
  const state = mkdtempSync(join(tmpdir(), 'rooms-doctor-'));
  const env = {
    ...localMachine(home).env,
    CLAUDE_ROOMS_STATE: state,
    ...Object.fromEntries(variablesFor('conversation').map((name) => [name, CONVERSATION])),
    ROOMS_REMOTE: undefined,
  };
  const input = JSON.stringify({ session_id: CONVERSATION });
  const options = { env, input, timeoutMs: HOOK_LIMIT_MS };
  const hook = (event: string) => run('sh', [join(root, 'plugin/hooks/hook.sh'), event], options);
  try {
    await hook('start');
    leaveNotice({ ...home, state }, CONVERSATION, MESSAGE);
    if ((await hook('bell')).stderr.includes(MESSAGE)) {
      return [{ subject, ok: true, text: 'a test message came through the hooks' }];
    }
    // Hooks keep quiet about failures, so ask the command behind them.
    const [program, ...args] = lastingCommand(root, 'status');
    const { ok, stderr } = await run(program, args, options);
    const cause = ok ? '' : `: ${shorten(stderr, 200)}`;
    const text = `a test message did not come through the hooks in ${root}${cause}`;
    return [{ subject, ok: false, text, fix: 'Put that right, or install rooms again.' }];
  } finally {
    rmSync(state, { recursive: true, force: true });
  }
}

/** The running agents that do not hear, whatever the cause. */
export async function hearingFindings(home: Home): Promise<Finding[]> {
  const local = listMembers(home).filter(({ target }) => target === LOCAL);
  return (await observe(home, local))
    .filter(({ session }) => session.deaf)
    .map(({ member, session }) => ({
      subject,
      ok: false,
      text: `${labelOf(member)} in ${member.room} is idle, and has not read its messages`,
      fix: session.session
        ? `Run \`rooms up ${member.room}\`, which restarts it.`
        : 'Exit that conversation, and resume it.',
    }));
}

/** A path to Node or to a file of ours. One that its file's format has escaped is passed over. */
const STORED_PATH =
  /(?<=["'>\s])\/[^"'<\n$%&\\]*?\/(bin\/node|bin\/rooms(\.js)?|clients\/hook\.sh)(?=["'<\s])/g;

/** Settings that name a Node or an install that has gone, as those of earlier versions can. */
export async function storedPathFindings(home: Home, serviceFiles: string[]): Promise<Finding[]> {
  const read = (file: string) => ifExists(() => plainText(readFileSync(file))) ?? '';
  const check = (file: string, command: string, others = (_text: string) => ''): Finding[] => {
    const text = read(file);
    const gone = text
      .match(STORED_PATH)
      ?.find((path) => !existsSync(path) && !others(text).includes(path));
    const fix = `Run \`${command}\` again.`;
    return gone ? [{ subject, ok: false, text: `${file} names ${gone}, which is gone`, fix }] : [];
  };
  const findings = serviceFiles.flatMap((file) => check(file, 'rooms service install'));
  for (const { name, setup } of PROGRAMS) {
    for (const { file, edit } of (await setup()).settings(home, [])) {
      findings.push(...check(file, `rooms connect ${name}`, (text) => edit(text, false)));
    }
  }
  return findings;
}
