// The real Codex as a worker, inside its own sandbox.
import test from 'ava';
import { finish, WORKER, withRoom } from '../support/claude-room.ts';
import { withCodex } from '../support/codex.ts';
import { bash, fail, hold, say, tool } from '../support/model.ts';
import { until } from '../support/until.ts';

test.serial('a Codex worker hears mid-turn, asks leave, commits and finishes', async (t) => {
  const world = await withRoom(t);
  const { box, claude, repo, worker, item, tell } = world;
  await withCodex(t, world);
  box.configure({ prices: { 'scripted-model': { input: 10, cached: 1, output: 100 } } });
  const thinking = hold(bash('echo rows > export.txt && git add . && git commit -qm "Write it"'));
  const escalated = {
    cmd: 'echo allowed-$((6*7))',
    sandbox_permissions: 'require_escalated',
    justification: 'Why',
  };
  worker.script(thinking.step, tool('exec_command', escalated), bash(finish()), say('Reported.'));

  await box.rooms('spawn', 'export', 'T01', '--backend', 'codex');
  const first = await worker.hears('Do T01: Write the export');
  t.like(first, { model: 'scripted-model', effort: 'medium' });
  t.regex(first.news, /- \[ \] It works/);
  await claude.reaches('export/t01', 'busy');
  const long = `${'日本語の文'.repeat(1500)}.`;
  await tell(long, 't01');
  thinking.release();
  t.notRegex((await worker.hears(long)).news, /error:|fatal:/);

  t.regex(
    (await claude.reaches('export/t01', 'waiting')).waitingFor ?? '',
    /Q01: asks to run: echo/,
  );
  await box.rooms('answer', 'export', 'Q01', 'a');
  await worker.hears('allowed-42');
  await claude.reaches('export/t01', 'idle');
  t.is(box.git(repo, 'log', '-1', '--format=%s', 'rooms/export/t01'), 'Write it');
  // Four calls, each of 10,000 new, 10,000 cached and 500 output tokens.
  t.like(await item(), { state: 'done', costUsd: 0.64 });
  t.like(await box.json('ls'), [{ member: 't01', backend: 'codex', contextPercent: 8 }]);
  t.like((await box.json('messages', 'export')).slice(-2), [
    { from: 't01', to: 'lead', about: 'T01' },
    { from: 't01', to: 'owner', text: 'Reported.' },
  ]);

  await box.rooms('stop', 'export', 'T01');
  await claude.reaches('export/t01', 'not_open');
});

test.serial(
  'a Codex worker shows a usage limit, resumes after a crash, and is reminded',
  async (t) => {
    const world = await withRoom(t);
    const { box, claude, worker, item, tell } = world;
    await withCodex(t, world);
    worker.script(fail(429, 'usage_limit_reached'));
    await box.rooms('spawn', 'export', 'T01', '--backend', 'codex');
    t.is((await claude.reaches('export/t01', 'limited')).waitingFor, 'a usage limit');

    await claude.crash(WORKER);
    await tell('Use cents.', 't01');
    worker.script(say('Hm.'), tool('mcp__rooms__need', { id: 'T01', text: 'Which currency?' }));
    await box.rooms('up', 'export');
    t.regex((await worker.hears('> Use cents.')).conversation, /Do T01: Write the export/);
    await worker.hears('T01 is still in progress');
    await until('the item to be blocked', async () => (await item()).state === 'blocked');
  },
);

test.serial('a Codex seat that was interrupted is woken, and its reply is posted', async (t) => {
  const world = await withRoom(t, []);
  const { box, model, claude, tell } = world;
  await withCodex(t, world);
  const thinking = hold();
  model.agent('export/helper').script(thinking.step, say('On it.'));
  await box.rooms('open', 'export', 'helper', '--backend', 'codex');
  await thinking.reached();
  await box.rooms('interrupt', 'export', 'helper');
  await claude.shows('rooms/export/helper', 'interrupted');

  await tell('Do this instead.', 'helper');
  const reply = await until('the reply', async () => {
    await box.rooms('sweep');
    return (await box.look('messages export --after 1'))[0];
  });
  t.like(reply, { from: 'helper', to: 'owner', re: 1, text: 'On it.' });

  await claude.reaches('export/helper', 'idle');
  await box.rooms('send', 'export', 'helper', 'Typed.');
  await claude.draft('rooms/export/helper', 'half a line');
  t.regex((await box.run(['send', 'export', 'helper', 'More.'])).stderr, /has a draft/);
  await box.rooms('stop', 'export', 'helper');
  t.regex(model.agent('export/helper').heard, /Typed\./);
  t.notRegex(model.agent('export/helper').heard, /half a line/);
});
