import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import test from 'ava';
import { ask } from '../../src/actions/cards/ask.ts';
import { invite } from '../../src/actions/machines/invite.ts';
import { newRoom } from '../../src/actions/rooms/new.ts';
import { tell } from '../../src/actions/rooms/tell.ts';
import { forwardCommand, forwardTool } from '../../src/remote/client/forward.ts';
import { openLink } from '../../src/remote/client/link.ts';
import { listInvitations } from '../../src/remote/invitations.ts';
import { BROKER_PASSWORD, startSweeper, withGuest } from '../support/machines.ts';
import { until } from '../support/until.ts';

test.serial(
  "a machine with no home runs a worker's commands, under the name in its token",
  async (t) => {
    const { box, remote, nats, context, token, said } = await withGuest(t);
    startSweeper(t, box);
    const text = `it's "$(here)" \`and\` é`;
    const told = await remote.run(['tell', '.', text, '--to', 'lead'], {
      env: { ROOMS_AS: 'owner' },
    });
    t.deepEqual(told, { code: 0, stdout: '#1: saved for lead\n', stderr: '' });
    t.deepEqual(said(), [`laptop: ${text}`]);

    // Larger than one message on the broker, in each direction.
    const long = 'a line of the "plan"\n'.repeat(40_000);
    const edit = ['edit', '.', 'T01', '--section', 'Inputs', '--stdin'];
    t.is((await remote.run(edit, { input: long })).stderr, '');
    t.true((await forwardCommand(remote.env, ['show', '.', 'T01'])).stdout.includes(long.trim()));

    const { child, output } = remote.start(['messages', '.', '--follow']);
    t.teardown(() => child.kill());
    await until('the backlog', () => output.stdout.includes(text));
    await tell(context, { room: 'export', text: 'Read from the feed' });
    await until('the new message', () => output.stdout.includes('Read from the feed'));

    t.false(existsSync(remote.home));
    const processes = execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' });
    for (const secret of [token, BROKER_PASSWORD, encodeURIComponent(BROKER_PASSWORD)]) {
      t.false(processes.includes(secret));
      t.is(spawnSync('grep', ['-rqF', secret, box.home, nats.store]).status, 1);
    }
    t.is(spawnSync('grep', ['-rqF', 'Read from the feed', nats.store]).status, 1);
  },
);

test.serial('the host does for a token only what a worker may do in that room', async (t) => {
  const { box, remote, context } = await withGuest(t);
  await newRoom(
    { ...context, cwd: box.repo('other') },
    { name: 'private', title: 'Not for laptop' },
  );
  const card = {
    room: 'export',
    question: 'Ship it?',
    options: ['Yes', 'No'],
    door: 'one' as const,
  };
  await ask(context, card);
  startSweeper(t, box);

  const refusals: [string[], RegExp][] = [
    [['answer', '.', 'D01', 'a'], /owner/],
    [['answer', '.', 'D01', 'a', '--quote', 'they said yes'], /owner/],
    [['set', '.', 'D01', 'status=final'], /Only the lead changes/],
    [['show', 'private', 'BRIEF'], /for export only/],
    [['status', '.', 'private'], /for export only/],
    [['edit', '.', 'T01'], /--stdin/],
    [['messages', '.', '--follow'], /only on the host/],
    ...['exclusive', 'spawn', 'merge', 'invite', 'send', 'inbox'].map(
      (verb): [string[], RegExp] => [[verb, '.', 'T01'], /runs only on the room's host/],
    ),
  ];
  for (const [argv, message] of refusals) {
    await t.throwsAsync(forwardCommand(remote.env, argv), { message }, argv.join(' '));
  }
  await t.throwsAsync(forwardTool(remote.env, 'merge', { ids: ['T01'] }), { message: /only on/ });
  await t.throwsAsync(forwardTool(remote.env, 'status', { room: 'private' }), {
    message: /export only/,
  });
  const { stdout } = await forwardCommand(remote.env, ['status', '--json']);
  t.deepEqual(
    JSON.parse(stdout).map(({ room }: { room: string }) => room),
    ['export'],
  );
});

test.serial('a bad, replaced or revoked token is refused', async (t) => {
  const { box, remote, context, token, said } = await withGuest(t);
  startSweeper(t, box);
  const speak = (ROOMS_TOKEN?: string) =>
    forwardCommand({ ...remote.env, ROOMS_TOKEN }, ['tell', '.', 'Hello']);
  await t.throwsAsync(speak(undefined), { message: /ROOMS_TOKEN is not\./ });
  const halfSet = await remote.run(['doctor'], { env: { ROOMS_REMOTE: undefined } });
  t.regex(halfSet.stderr, /ROOMS_TOKEN is set but ROOMS_REMOTE is not/);
  await t.throwsAsync(speak(token.slice(0, -1)), { message: /not a valid token/ });

  const { token: second } = await invite(context, { room: 'export', name: 'laptop' });
  await t.throwsAsync(speak(token), { message: /revoked or replaced/ });
  await speak(second);
  t.like(await box.json('invite', 'export'), [{ member: 'laptop', role: 'guest' }]);

  const link = await openLink({ ...remote.env, ROOMS_TOKEN: second });
  t.teardown(() => link.close());
  await box.rooms('invite', 'export', 'laptop', '--revoke');
  await t.throwsAsync(link.call({ kind: 'hello' }), { message: /revoked/ });
  const refused = await remote.run(['tell', '.', 'Again'], { env: { ROOMS_TOKEN: second } });
  t.is(refused.code, 1);
  t.regex(refused.stderr, /^rooms: The host refused ROOMS_TOKEN[^\n]*\n$/);
  t.deepEqual(said(), ['laptop: Hello']);

  const { token: third } = await invite(context, { room: 'export', name: 'desk' });
  await forwardCommand({ ...remote.env, ROOMS_TOKEN: third }, ['leave', '.']);
  await until('the token of one who left to end', () => listInvitations(context.home).length === 0);

  await t.throwsAsync(invite(context, { room: 'export', name: 'lead' }), { message: /reserved/ });
  const asAgent = { ...context, actor: { kind: 'outside' as const } };
  await t.throwsAsync(invite(asAgent, { room: 'export', name: 'desk' }), { message: /owner/ });
});
