// Starting, queueing and stopping, with small shell programs as the agents.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { changeRoom } from '../../src/change/change.ts';
import { sendBack } from '../../src/merging/send-back.ts';
import { sessionFindings } from '../../src/setup/session-findings.ts';
import { deliveryDuty } from '../../src/sweep/delivery.ts';
import { queueDuty } from '../../src/sweep/queue.ts';
import { stallDuty } from '../../src/sweep/stalls.ts';
import { watchDuty } from '../../src/sweep/watch.ts';
import { runDuty } from '../support/duties.ts';
import { lead, worker } from '../support/in-process.ts';
import { withItems } from '../support/shell-agents.ts';
import { until } from '../support/until.ts';

test.serial('any program gets its name, folder and prompt, and acts as the member', async (t) => {
  const { repo, rooms, run, status, pass, contextOf } = await withItems(t, 1);
  await rooms('spawn export T01 --backend echo --name Builder');
  const read = (name: string) =>
    existsSync(`${repo}-export-t01/${name}`) && readFileSync(`${repo}-export-t01/${name}`, 'utf8');
  t.is(await until('whoami', () => read('who')), 'worker T01 in export\n');
  t.regex(
    String(read('args')),
    /^Builder\n.*shop-export-t01\nYou are rooms member export\/t01.*Do T01: Step \{name\}\n$/s,
  );
  t.deepEqual(await run({ kind: 'owner' }, 'state export T01'), {
    stdout: 'no_status\n',
    exitCode: 0,
  });
  t.deepEqual(await run({ kind: 'owner' }, 'state export lead'), {
    stdout: 'not_open\n',
    exitCode: 13,
  });

  await rooms('set export BRIEF lead=none');
  await run(lead('export'), 'stop export T01');
  await rooms('tell export --to t01 Hello');
  await runDuty(deliveryDuty, await pass());
  t.like(await status('export'), { status: 'stuck', action: { command: 'rooms up export t01' } });
  await changeRoom(contextOf(), 'export', async (change) =>
    sendBack(change, await change.item('T01'), { cause: 'review', reason: 'Use cents.' }),
  );
  t.like(await status('export'), { status: 'moving' });
  await runDuty(deliveryDuty, await pass());
  await until('the reason in its prompt', () => /Hello.*Use cents\./s.test(String(read('args'))));
});

test.serial(
  'workers queue at the cap, even when spawned at once, and start as slots free',
  async (t) => {
    const { rooms, json, status, pass } = await withItems(t, 4);
    const said = await Promise.all(
      ['T01', 'T02', 'T03'].map((id) => rooms(`spawn export ${id} --backend idle`)),
    );
    t.is(said.filter((line) => line.includes('queued')).length, 1);
    t.regex(await rooms('spawn export --ready --backend absent'), /T04: queued/);
    await runDuty(queueDuty, await pass());
    const { moving } = await status('export');
    t.is(moving.length, 2);

    for (const id of moving)
      await rooms(`done export ${id} --tick all --done Works --next 'none (last)'`);
    await rooms('pause export');
    await runDuty(queueDuty, await pass());
    t.deepEqual((await status('export')).moving, []);
    await rooms('resume export');
    await runDuty(queueDuty, await pass());
    t.regex(
      await rooms('messages export'),
      /T0\d left the queue without starting: no-such-agent was not found/,
    );
    t.false((await json('ls')).some(({ queued }: { queued?: boolean }) => queued));
  },
);

test.serial('a queued worker starts with what it was asked for', async (t) => {
  const { rooms, status, pass } = await withItems(t, 3);
  await rooms('spawn export --ready --backend idle');
  await rooms('drop export T01 Unwanted');
  await runDuty(queueDuty, await pass());
  t.deepEqual((await status('export')).moving, ['T02', 'T03']);
  t.regex(await rooms('ls'), /T01 +not_open.*T03 +no_status/s);
});

test.serial('the sweep stops the worker of an item that was set to dropped', async (t) => {
  const { rooms, pass } = await withItems(t, 2);
  await rooms('spawn export --ready --backend idle');
  await rooms('set export T01 state=dropped');
  await runDuty(watchDuty, await pass());
  t.regex(await rooms('ls'), /T01 +not_open.*T02 +no_status/s);
});

test.serial('a session whose work is over does not stay lost', async (t) => {
  const { box, rooms, pass } = await withItems(t, 2);
  await rooms('spawn export --ready --backend idle');
  await rooms('done export T01 --force');
  spawnSync('tmux', ['-L', 'test', 'kill-server'], { env: box.env });
  await until('both to be lost', async () => /lost.*lost/s.test(await rooms('ls')));
  await runDuty(watchDuty, await pass());
  t.regex(await rooms('ls'), /t01\n.*t02 +lost/);
});

test.serial('one item gets one worker, and one lock one holder', async (t) => {
  const { rooms } = await withItems(t, 2, '--locks db');
  const starts = await Promise.allSettled(
    ['T01', 'T01', 'T02'].map((id) => rooms(`spawn export ${id} --backend idle`)),
  );
  t.is(starts.filter(({ status }) => status === 'fulfilled').length, 1);
});

test.serial('the lead is told once of each overrun', async (t) => {
  const { rooms, pass } = await withItems(t, 1, '--cap 1');
  await rooms('spawn export T01 --backend idle');
  for (const minutes of [30, 70, 80, 100, 110])
    await runDuty(stallDuty, await pass(new Date(Date.now() + minutes * 60_000)));
  t.deepEqual((await rooms('messages export')).match(/is over [^(]*/g), [
    'is over its cap ',
    'is over 1.5× its cap ',
  ]);
});

test.serial('what cannot be done is refused in one line', async (t) => {
  const { box, rooms, as } = await withItems(t, 1);
  await rooms('add export Bare');
  const refusals: [string, RegExp][] = [
    ['spawn exprot T01', /No room "exprot"\. Did you mean "export"\?/],
    ['spawn export T09', /No T09 in export/],
    ['spawn export', /Say what to start/],
    ['spawn export T02', /no acceptance lines/],
    ['spawn export T01 --tier huge', /No tier "huge"/],
    ['spawn export T01 --backend idel', /Did you mean "idle"\?/],
    ['spawn export T01 --effort lots', /effort must be/],
    ['spawn export T01 --target moon', /No target "moon"/],
    [`spawn export T01 --backend idle --repo ${box.folder('plain')}`, /git repo/],
    ['peek export T01', /T01 has no worker/],
    ['stop export nobody', /No member "nobody"/],
    ['state export T01 -w soon', /-w takes a number/],
    ['open export all', /"all" is reserved/],
    ['open export ../x', /cannot be a name/],
    ['open export scout --cwd /no/such', /is not a folder/],
    ['chat export', /needs a terminal/],
    ['lead export', /no agent's conversation/],
  ];
  for (const [line, message] of refusals) await t.throwsAsync(rooms(line), { message }, line);
  const looser = 'spawn export T01 --backend idle --permission-mode bypassPermissions';
  await t.throwsAsync(as(lead('export'))(looser), { message: /looser than acceptEdits/ });
  await t.throwsAsync(as(worker('export', 't01'))('spawn export T01'), {
    message: /for the lead or the owner/,
  });
  t.regex(await rooms('ls'), /^No sessions/);
});

test.serial('a seat opens on the spot, takes typing, and comes back after down', async (t) => {
  const { box, rooms } = await withItems(t, 0);
  t.regex(
    await rooms(`open export scout --backend shell --cwd ${box.folder('field')}`),
    /^scout: started fresh/,
  );
  await rooms('send export scout', 'echo "$((6 * 7)) in $(basename "$PWD")"');
  await until('the output', async () =>
    (await rooms('peek export scout -n 3')).includes('42 in field'),
  );
  t.regex(await rooms('open export scout'), /already running/);
  t.is(await rooms('down'), 'export scout: stopped\n');
  t.regex(await rooms('up'), /^scout: started .* in .*field/);
  await rooms('close export Over');
  t.regex(await rooms('ls'), /scout +not_open/);
});

test.serial('a tmux that cannot be reached makes sessions unknown, never ended', async (t) => {
  const { box, rooms } = await withItems(t, 1);
  await rooms('spawn export T01 --backend idle');
  const denied =
    'echo "error connecting to /tmp/tmux-0/test (Operation not permitted)" >&2; exit 1';
  box.write(join(box.root, 'sandboxed/tmux'), `#!/bin/sh\n${denied}\n`, 0o755);
  const env = { PATH: `${box.root}/sandboxed:${box.env.PATH}` };
  t.like(await box.run(['state', 'export', 'T01'], { env }), { code: 14 });
  t.regex((await box.run(['restart', 'export', 'T01'], { env })).stderr, /denied\. In a sandbox/);
});

test.serial('another home has its own sessions on the same server', async (t) => {
  const { box, rooms } = await withItems(t, 0);
  await rooms('open export scout --backend idle');
  const env = { CLAUDE_ROOMS_HOME: box.folder('other') };
  await box.run(['new', 'export', 'Other'], { env });
  t.regex(
    (await box.run(['open', 'export', 'scout', '--backend', 'idle'], { env })).stdout,
    /as rooms-[0-9a-f]{6}\/export\/scout/,
  );
  await box.run(['down'], { env });
  t.regex(await rooms('state export scout'), /no_status/);
});

test.serial('doctor names a missing Claude Code with its fix', async (t) => {
  const { box, contextOf } = await withItems(t, 0);
  box.env.CLAUDE_ROOMS_CLAUDE = '/no/such/claude';
  const [tmux, claude] = await sessionFindings(contextOf());
  t.like(tmux, { subject: 'tmux', ok: true });
  t.like(claude, { ok: false, text: 'Claude Code (/no/such/claude) was not found' });
  t.regex(claude?.fix ?? '', /npm i -g/);
});

test.serial('a restart that is refused leaves the session running', async (t) => {
  const { rooms } = await withItems(t, 1);
  await rooms('spawn export T01 --backend idle');
  await t.throwsAsync(rooms('restart export T01 --backend absent'), { message: /not found/ });
  t.is(await rooms('state export T01'), 'no_status\n');
  await t.throwsAsync(rooms('ls --target locl'), { message: /Did you mean "local"/ });
});
