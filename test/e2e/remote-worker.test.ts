// The real Claude Code on a second machine: its own HOME, reached by ssh, reporting through NATS.

import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { invite } from '../../src/actions/machines/invite.ts';
import { isRunning } from '../../src/base/process.ts';
import { Mailbox } from '../../src/messages/mailbox.ts';
import { promptsOf } from '../../src/sessions/prompts.ts';
import { promptFile } from '../../src/state/files/members.ts';
import { Claude, TEST_CONFIG } from '../support/claude.ts';
import { finish, WORKER, withRoom } from '../support/claude-room.ts';
import { BROKER_PASSWORD, startBroker, startSweeper } from '../support/machines.ts';
import { bash, say, tool } from '../support/model.ts';
import { Sandbox } from '../support/sandbox.ts';
import { installRooms, Sshd } from '../support/sshd.ts';
import { until } from '../support/until.ts';

async function twoMachines(t: ExecutionContext) {
  const world = await withRoom(t);
  const remote = new Sandbox(t);
  const remoteClaude = new Claude(remote, world.model);
  t.teardown(() => remoteClaude.killAll());
  installRooms(remote);
  await world.box.rooms('set', 'export', 'BRIEF', 'lead=none');
  return { ...world, ...(await startBroker(t)), remote, remoteClaude };
}

function listenerOn(remote: Sandbox) {
  const folder = join(remote.user, '.local/state/claude-rooms/remote');
  const pids = readdirSync(folder).map((id) => join(folder, id, 'listener'));
  return pids
    .filter(existsSync)
    .map((file) => Number(readFileSync(file, 'utf8')))
    .find(isRunning);
}

test.serial(
  'a worker over ssh hears while idle, has a prompt answered, and is merged',
  async (t) => {
    const { box, remote, remoteClaude, nats, transport, home, repo, worker, tell, item } =
      await twoMachines(t);
    const sshd = await Sshd.start(t, remote);
    const clone = join(sshd.target.workspaces_root, 'shop');
    remoteClaude.trust(clone);
    box.configure({ ...TEST_CONFIG, transport, targets: { box: sshd.target } });
    const sweeper = startSweeper(t, box);

    worker.script(bash('rooms need . T01 "Which format?"'), say('Waiting.'));
    await box.rooms('spawn', 'export', 'T01', '--target', 'box');
    await remoteClaude.shows(WORKER, 'Waiting.');
    await box.rooms('state', 'export', 't01', '--wait-for', 'settled');
    t.like(await box.json('state', 'export', 't01'), { state: 'idle', target: 'box' });
    t.regex(await box.rooms('tail', 'export', '--no-follow'), /Waiting\./);

    const processes = execFileSync('ps', ['-A', '-ww', '-o', 'args='], { encoding: 'utf8' });
    t.notRegex(processes, /rooms_[\da-f]{16}_|rd-made-up/);

    // Said while the broker is down and the remote side's listener is dead.
    process.kill(await until('the listener', () => listenerOn(remote)), 'SIGKILL');
    await nats.kill();
    await tell('Use JSON lines', 't01');
    worker.when(/Use JSON lines/, bash("node -e \"fs.writeFileSync('export.txt', 'lines')\""));
    worker.when(
      /uncommitted changes: export\.txt/,
      bash('git add . && git commit -m Export'),
      bash(finish()),
      say('Finished.'),
    );
    await nats.restart();

    const prompt = await until(
      'the prompt',
      () => promptsOf(home, { room: 'export', name: 't01' })[0],
    );
    t.regex(prompt.title, /writeFileSync/);
    // The card outlives the sweeper that carries its hook, and the next one takes it up.
    await sweeper.kill();
    const heartbeat = () => promptFile(home, 'export', prompt.id).modifiedAt();
    const lastBeat = heartbeat();
    startSweeper(t, box);
    await until('the hook to be back', () => heartbeat() > lastBeat);
    t.deepEqual(
      (await box.look('inbox')).flatMap(({ id }: { id: string }) => id.match(/^Q.*/) ?? []),
      [prompt.id],
    );
    worker.script(bash(finish()));
    await box.rooms('answer', 'export', prompt.id, 'a');

    await until('T01 to be done', async () => (await item()).state === 'done');
    await remoteClaude.shows(WORKER, 'Finished.');
    t.is(worker.heard.match(/> Use JSON lines/g)?.length, 1);
    t.regex(await box.rooms('diff', 'export', 'T01'), /\+lines/);
    await box.rooms('merge', 'export', 'T01');
    t.is(box.git(repo, 'show', 'rooms/export/int:export.txt'), 'lines');

    await until(
      'its token to end with its session',
      async () => (await box.look('invite export')).length === 0,
    );
    await until('the listener to leave', () => !listenerOn(remote));
    t.is(sshd.logins, 1);
    t.false(existsSync(remote.home));
    t.is(spawnSync('grep', ['-rqE', `rooms_[0-9a-f]{16}_|${BROKER_PASSWORD}`, box.home]).status, 1);
  },
);

test.serial('a conversation started by hand with a token is woken by its messages', async (t) => {
  const { box, remote, remoteClaude, transport, address, home, context, model, tell } =
    await twoMachines(t);
  box.configure({ ...TEST_CONFIG, transport });
  const { token } = await invite(context, { room: 'export', name: 'laptop' });
  Object.assign(remote.env, { ROOMS_REMOTE: address, ROOMS_TOKEN: token });
  startSweeper(t, box);
  await tell('Said before it came', 'laptop');
  remoteClaude.trust(remote.cwd);
  await remoteClaude.startOutside('mine', '--allowedTools', 'mcp__plugin_rooms_rooms');

  const guest = model.agent('outside');
  await guest.hears(/Said before it came/);
  const mailbox = new Mailbox(home, 'export', 'laptop');
  await until('its turn to end', () => mailbox.unread().length === 0);
  guest.when(
    /Said while it idles/,
    tool('mcp__plugin_rooms_rooms__tell', { text: 'Heard you', to: 'owner' }),
  );
  await tell('Said while it idles', 'laptop');
  await guest.hears(/receipt_id/);
  t.regex((await box.json('ls'))[0].state, /idle|busy/);
  t.regex((await box.run(['peek', 'export', 'laptop'])).stderr, /rooms did not start/);
  t.like((await box.json('messages', 'export')).at(-1), { from: 'laptop', text: 'Heard you' });
  t.false(existsSync(remote.home));
});
