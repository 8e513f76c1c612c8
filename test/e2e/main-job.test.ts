// The main job, on the real Claude Code: a worker does an item, and the lead hears of it.
import test from 'ava';
import { finish, LEAD, withRoom } from '../support/claude-room.ts';
import { bash, hold, say } from '../support/model.ts';
import { until } from '../support/until.ts';

test.serial('a worker commits and reports, and wakes the lead with its draft intact', async (t) => {
  const { box, claude, repo, lead, worker, item } = await withRoom(t);
  await box.rooms('spawn', 'export', '--lead');
  await lead.hears('You now lead this room');
  await claude.reaches('export/lead', 'idle');
  await claude.draft(LEAD, 'a half-typed thought');

  worker.script(
    bash('echo rows > export.txt && git add . && git commit -qm "Write the export"'),
    bash(finish()),
    say('Reported.'),
  );
  const said = await box.rooms(
    'spawn',
    'export',
    'T01',
    '--tier',
    'review',
    '--brief',
    'Use tabs.',
  );
  t.is(said, `T01: started as rooms/export/t01 in ${repo}-export-t01 on rooms/export/t01\n`);

  const first = await worker.hears('Do T01: Write the export');
  t.like(first, { model: 'claude-opus-5-5', effort: 'high' });
  t.regex(first.news, /- \[ \] It works/);
  t.regex(first.system, /rooms done \. T01.*Use tabs\./s);

  const news = await lead.hears(/from t01 to lead/);
  t.regex(news.news, /New in your room:/);
  t.notRegex(news.conversation, /half-typed/);
  await claude.reaches('export/lead', 'idle');
  t.regex(claude.screen(LEAD), /❯.a half-typed thought/);
  t.is(box.git(repo, 'log', '-1', '--format=%s', 'rooms/export/t01'), 'Write the export');
  t.is((await item()).state, 'done');

  await claude.reaches('export/t01', 'idle');
  await until('the spend of three model calls', async () => ((await item()).costUsd ?? 0) > 0.2);
  t.like(await box.json('ls'), [
    {
      room: 'export',
      member: 'lead',
      session: LEAD,
      state: 'idle',
      waitingFor: null,
      target: 'local',
    },
    { member: 't01', state: 'idle', contextPercent: 5 },
  ]);
});

test.serial('a lead in the middle of a turn hears in that turn', async (t) => {
  const { box, claude, lead, worker } = await withRoom(t);
  const thinking = hold(bash('echo working'));
  lead.script(thinking.step, say('Noted.'));
  await box.rooms('spawn', 'export', '--lead');
  await thinking.reached();

  worker.script(bash(finish()), say('Reported.'));
  await box.rooms('spawn', 'export', 'T01');
  await until('the worker to finish', () => worker.requests.length === 2);
  thinking.release();

  t.regex((await lead.hears(/from t01 to lead/)).news, /working/);
  t.is(await box.rooms('state', 'export', 'lead', '--wait-for', 'settled'), 'idle\n');
  t.is(lead.requests.length, 2);
  t.notRegex(claude.screen(LEAD), /new messages/);
});
