// How the session commands word their results.

import type { Attempt } from '../../../src/actions/sessions/spawn.ts';
import { refuse } from '../../../src/base/errors.ts';
import { oneLine } from '../../../src/base/text.ts';
import type { Started } from '../../../src/launch/bring-up.ts';
import type { Session } from '../../../src/room/activity.ts';
import { EXIT_CODES } from '../../../src/sessions/exit-codes.ts';
import { labelOf } from '../../../src/sessions/member.ts';
import type { Flag, Report } from '../../cli/command.ts';

export const waitFlag = {
  short: 'w',
  value: 'seconds',
  help: 'wait at most this long (default 600)',
} as const satisfies Flag;

export function numberFrom(flag: string, typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  if (!/^\d+(\.\d+)?$/.test(typed))
    refuse(`${flag} takes a number, not "${oneLine(typed)}".`, 'usage');
  return Number(typed);
}

export function nameOf({ role, member }: Session): string {
  return labelOf({ role, name: member });
}

/** The fields that scripts rely on are always there, as null when they do not apply. */
export function sessionJson<Full extends Session>(session: Full): object {
  return { ...session, waitingFor: session.waitingFor ?? null };
}

/** Why it is in its state, in a few words. */
export function remarkOn({ room, waitingFor, queued, lost, silent, unreachable }: Session): string {
  const remark =
    waitingFor ??
    ((queued && 'queued for a slot') ||
      (unreachable && `unreachable: ${unreachable}`) ||
      (lost && `lost: run \`rooms up ${room}\``) ||
      (silent && 'stopped without reporting'));
  return oneLine(remark || '');
}

export function stateReport(session: Session): Report & { text: string } {
  const text = [session.state, remarkOn(session)].filter(Boolean).join(': ');
  return { text, json: sessionJson(session), exitCode: EXIT_CODES[session.state] };
}

export function describeStart(started: Started): string {
  const { room, outcome, session, cwd, branch, needsPerson, waitingFor } = started;
  const name = nameOf(started);
  if (outcome === 'queued' && waitingFor) return `${name}: queued: ${waitingFor}. It starts then`;
  if (outcome === 'queued')
    return `${name}: queued at the worker cap, and starts when a slot is free`;
  if (outcome === 'running') return `${name}: already running${session && ` as ${session}`}`;
  const verb = outcome === 'restarted' ? 'started fresh (no conversation to continue)' : outcome;
  const line = `${name}: ${verb} as ${session} in ${oneLine(cwd)}${branch ? ` on ${branch}` : ''}`;
  if (!needsPerson) return line;
  return `${line}\nIt is stopped at ${waitingFor}, which is for the owner: \`rooms attach ${room} ${name}\``;
}

export function startReport(started: Started): Report {
  return { text: describeStart(started), json: sessionJson(started) };
}

export function attemptsReport(attempts: Attempt[], whenNone: string): Report {
  const namesRooms = new Set(attempts.map(({ room }) => room)).size > 1;
  const lines: string[] = [];
  for (const attempt of attempts) {
    const prefix = namesRooms ? `${attempt.room} ` : '';
    if ('started' in attempt) lines.push(prefix + describeStart(attempt.started));
    else
      process.stderr.write(
        `rooms: ${prefix}${attempt.member} did not start: ${oneLine(attempt.failure)}\n`,
      );
  }
  return {
    text: attempts.length > 0 ? lines.join('\n') : whenNone,
    json: attempts.map((attempt) =>
      'started' in attempt ? sessionJson(attempt.started) : attempt,
    ),
    exitCode: lines.length < attempts.length ? 1 : 0,
  };
}

export function describeStop(session: Session): string {
  const outcome = session.state === 'not_open' ? 'stopped' : 'stops when its turn is over';
  return `${nameOf(session)}: ${outcome}`;
}
