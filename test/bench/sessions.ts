// Starting and reaching the real Claude Code, with a scripted model that answers at once.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { installRoot } from '../../src/base/install.ts';
import { readMember } from '../../src/sessions/member.ts';
import { STUCK, withRoom } from '../support/claude-room.ts';
import { bash, say } from '../support/model.ts';
import { median, outsideAva, timed } from './measure.ts';

/** Medians in milliseconds. */
export type SessionCosts = {
  /** `rooms spawn`, from the command to its return, the worktree included. */
  spawnMs: number;
  /** From a message to an idle lead until its model is called. */
  wakeMs: number;
  /** A member's hook with nothing to deliver. */
  quietHookMs: number;
};

async function medianOf(rounds: number, measure: (round: number) => Promise<number>) {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) times.push(await measure(round));
  return median(times);
}

export function measureSessions(rounds = 5): Promise<SessionCosts> {
  return outsideAva(async (t) => {
    const titles = Array.from({ length: rounds }, () => 'Step');
    const world = await withRoom(t, titles);
    const { box, claude, home, lead, model } = world;
    await world.startIdleLead();

    const wakeMs = await medianOf(rounds, async () => {
      const called = new Promise<void>((resolve) => {
        lead.script(() => {
          resolve();
          return say('Read.');
        });
      });
      const time = await timed(() => Promise.all([world.tell('News.'), called]));
      await box.rooms('state', 'export', 'lead', '--wait-for', 'settled');
      return time;
    });

    const CLAUDE_CODE_SESSION_ID = readMember(home, 'export', 'lead')?.conversation?.id;
    const options = { env: { ...box.env, CLAUDE_CODE_SESSION_ID }, input: '{}' };
    const hook = [join(installRoot, 'plugin/hooks/hook.sh'), 'tools'];
    const quietHookMs = await medianOf(rounds * 10, () =>
      timed(() => spawnSync('sh', hook, options)),
    );

    await box.rooms('stop', 'export', 'lead');
    const spawnMs = await medianOf(rounds, async (round) => {
      const id = `t${String(round + 1).padStart(2, '0')}`;
      model.agent(`export/${id}`).script(bash(STUCK.replace('T01', id)));
      const time = await timed(() => box.rooms('spawn', 'export', id));
      await claude.reaches(`export/${id}`, 'idle');
      return time;
    });
    return { spawnMs, wakeMs, quietHookMs };
  });
}
