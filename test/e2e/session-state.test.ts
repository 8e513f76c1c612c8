// State, spend and recovery, on the real Claude Code.
import { rmSync } from 'node:fs';
import test from 'ava';
import { HOUR } from '../../src/base/time.ts';
import { readMember, saveMember } from '../../src/sessions/member.ts';
import { dayOf, readSpend } from '../../src/sessions/spend.ts';
import { LEAD, STUCK, WORKER, withRoom } from '../support/claude-room.ts';
import { bash, fail, hold, say } from '../support/model.ts';
import { until } from '../support/until.ts';

test.serial(
  'Esc reads as idle, and a dead worker as not open, which the lead is told once',
  async (t) => {
    const { box, claude, worker, spawn, sweep, messages, leaveLeadStopped } = await withRoom(t);
    const turn = hold();
    worker.script(turn.step);
    await spawn();
    await turn.reached();
    t.like(await box.run(['state', 'export', 't1']), { code: 10, stdout: 'busy\n' });
    t.is(await box.rooms('interrupt', 'export', 'T01'), 'idle\n');

    await leaveLeadStopped();
    await sweep(HOUR);
    await sweep(HOUR);
    t.is(messages().filter(({ event }) => event === 'silent').length, 1);
    await claude.crash(WORKER);
    t.like(await box.run(['state', 'export', 'T01']), { code: 13 });
    await sweep();
    await sweep();
    t.like(
      messages().filter(({ event }) => event === 'lost'),
      [{ to: 'lead', about: 'T01' }, undefined],
    );
  },
);

test.serial('without its status file, `claude agents` tells that Esc ended the turn', async (t) => {
  const { claude, home, worker, spawn } = await withRoom(t);
  const turn = hold();
  worker.script(turn.step);
  await spawn();
  await turn.reached();
  // The status file is found by pid.
  const member = readMember(home, 'export', 't01') ?? t.fail('T01 has no worker');
  const conversation = member.conversation && { ...member.conversation, pid: undefined };
  await saveMember(home, { ...member, conversation });
  claude.press(WORKER, 'Escape');
  t.like(await claude.reaches('export/t01', 'idle'), { state: 'idle' });
});

test.serial('a usage limit gives one notice, pauses caps, and nobody is rung again', async (t) => {
  const { box, claude, home, model, lead, worker, spawn, sweep, tell, messages } =
    await withRoom(t);
  for (const agent of [lead, worker]) agent.otherwise = fail(429, 'rate_limit_error');
  await tell('Start.');
  await box.rooms('spawn', 'export', '--lead');
  await claude.reaches('export/lead', 'limited');
  await sweep();
  await spawn();
  await claude.reaches('export/t01', 'limited');
  t.like(await box.run(['state', 'export', 'T01']), {
    code: 15,
    stdout: 'limited: a usage limit\n',
  });

  const calls = model.requests.length;
  await sweep(HOUR);
  t.is(messages().filter(({ event }) => event === 'limited').length, 1);
  t.like(await box.json('status'), [{ status: 'stuck' }]);
  t.is(model.requests.length, calls);

  worker.script(bash(STUCK), say('Asked.'));
  await tell('The limit has reset.', 'T01');
  const { limitedMs = 0 } = await claude.reaches('export/t01', 'idle');
  t.true(limitedMs > 0);
  t.is(readSpend(home, 'export').members.lead, 0);
});

test.serial('a message whose turn was cut short is rung again by the sweep', async (t) => {
  const { box, lead, startIdleLead, sweep, tell } = await withRoom(t);
  await startIdleLead();
  const turn = hold();
  lead.script(turn.step);
  await tell('Please read this.');
  await turn.reached();
  await box.rooms('interrupt', 'export', 'lead');
  await sweep(HOUR);
  await until('a new turn', () => lead.requests.length === 3);
  t.regex(lead.requests[2]?.news ?? '', /Please read this/);
});

test.serial('after /clear and a reboot, up resumes the newest conversations', async (t) => {
  const { box, claude, lead, worker, item, spawn, startIdleLead, sweep } = await withRoom(t);
  await startIdleLead();
  await claude.submit(LEAD, '/clear');
  await until('the screen to clear', () => !claude.screen(LEAD).includes('You now lead'));
  await box.rooms('send', 'export', 'lead', 'Remember the word walrus.');
  const working = hold();
  worker.script(say('Half done.'), working.step);
  await spawn('T01', { tier: 'review' });
  await working.reached();
  const { agent } = await item();
  // A transcript is written a moment after the reply.
  await until('the transcripts', async () =>
    /walrus.*Half done/s.test(await box.rooms('tail', 'export', '--no-follow')),
  );

  await claude.killAll();
  await sweep();
  t.like(await box.json('ls'), [{ lost: true }, { lost: true }]);
  worker.script(bash('echo back'), hold().step);
  t.regex(await box.rooms('up'), /^T01: resumed.*\nlead: resumed/);
  const resumed = await worker.hears('carry on');
  t.regex(resumed.model, /^claude-opus-/);
  t.is(resumed.effort, 'high');
  t.regex(resumed.conversation, /Half done/);
  t.is((await item()).agent, agent);
  await box.rooms('send', 'export', 'lead', 'Which word?');
  const { conversation } = await lead.hears('Which word?');
  t.regex(conversation, /walrus/);
  t.notRegex(conversation, /You now lead/);

  await box.rooms('down', '--force');
  t.is(claude.tmux('list-sessions'), '');
  rmSync(`${claude.configFolder}/projects`, { recursive: true });
  t.regex(
    await box.rooms('up', 'export', 'T01'),
    /^T01: started fresh \(no conversation to continue\)/,
  );
  await worker.hears('Work on it has begun');
});

test.serial(
  "spend adds up across restarts and uses up the budget, and the user's own status line still shows",
  async (t) => {
    const { box, claude, home, worker, item, spawn } = await withRoom(t, ['First', 'Second']);
    await box.rooms('set', 'export', 'BRIEF', 'budget_usd=0.12');
    claude.settings({
      statusLine: { type: 'command', command: "grep -q session_id && echo 'my own line'" },
    });
    worker.script(bash(STUCK));
    await spawn();
    await claude.shows(WORKER, 'my own line');
    await claude.shows(WORKER, 'export: ');
    const costReaches = (calls: number) =>
      until(
        () => `the cost of ${calls} calls in ${JSON.stringify(readSpend(home, 'export'))}`,
        async () => Math.abs(((await item()).costUsd ?? 0) - calls * COST_OF_A_CALL) < 0.006,
      );
    await costReaches(2);
    await claude.reaches('export/t01', 'idle');

    await box.rooms('restart', 'export', 'T01', '--note', 'Look again.');
    await worker.hears('A note from owner: Look again.');
    await costReaches(3);
    await box.rooms('restart', 'export', 'T01', '--fresh');
    await costReaches(4);
    const { total, days } = readSpend(home, 'export');
    t.is(days[dayOf(new Date())], total);
    await t.throwsAsync(spawn('T02'), { message: /used up its budget: an estimated \$0\.1[78]/ });
    t.regex(await box.rooms('inbox'), /budget of \$0.12 is used up/);
  },
);

/** 20,000 tokens in and 500 out, at the price that Claude Code lists for the standard tier. */
const COST_OF_A_CALL = 0.045;
