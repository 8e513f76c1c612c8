// The main job, on the real Claude Code: a worker does an item, and the lead hears of it.
import test from 'ava';
import { TEST_CONFIG } from '../support/claude.ts';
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
  t.regex(first.model, /^claude-opus-/);
  t.is(first.effort, 'high');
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

test.serial(
  'left alone, the room runs itself: a one-shot lead, a queue, and a merge',
  async (t) => {
    const { box, model, lead, repo, item } = await withRoom(t, ['Write it', 'Document it']);
    box.configure({ ...TEST_CONFIG, hallMonitor: { maxThreads: 1 } });
    for (const id of ['T01', 'T02']) {
      const commit = `touch ${id} && git add . && git commit -qm ${id}`;
      model.agent(`export/${id.toLowerCase()}`).script(bash(commit), bash(finish(id)));
      lead.when(new RegExp(`from ${id.toLowerCase()} to lead`), bash(`rooms merge . ${id}`));
    }
    lead.script(bash('rooms spawn . --ready'));

    await box.run(['tell', 'export', 'Please begin.'], { env: { ROOMS_SWEEPER: 'on' } });
    await lead.hears('T02: queued');
    await until(
      'both merges',
      async () => (await item('T01')).merged && (await item('T02')).merged,
    );
    t.is(box.git(repo, 'ls-tree', '--name-only', 'rooms/export/int'), 'README.md\nT01\nT02');
    await until('every session to end', async () => {
      const sessions: { state: string }[] = await box.look('ls');
      return sessions.every(({ state }) => state === 'not_open');
    });
  },
);
