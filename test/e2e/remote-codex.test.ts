// The real Codex in a container, whose sandbox leaves it the MCP tools as its way to the host.
import { join } from 'node:path';
import test from 'ava';
import { Claude } from '../support/claude.ts';
import { WORKER, withRoom } from '../support/claude-room.ts';
import { withCodex } from '../support/codex.ts';
import { Docker } from '../support/docker.ts';
import { startBroker, startSweeper } from '../support/machines.ts';
import { bash, fail, say, tool } from '../support/model.ts';
import { Sandbox } from '../support/sandbox.ts';
import { installRooms } from '../support/sshd.ts';

test.serial('a Codex worker in a container reports through the broker, and is woken', async (t) => {
  const { box, claude, model, worker, item, tell } = await withRoom(t);
  await box.rooms('set', 'export', 'BRIEF', 'lead=none');
  const remote = new Sandbox(t);
  const panes = new Claude(remote, model);
  t.teardown(() => panes.killAll());
  const workspaces_root = remote.folder('work');
  remote.cwd = join(workspaces_root, 'shop');
  await withCodex(t, { box: remote, model });
  installRooms(remote);
  new Docker(box).up('dev', remote);
  const { transport } = await startBroker(t);
  const dev = { compose_file: 'compose.yaml', service: 'dev', workspaces_root };
  const prices = { 'scripted-model': { input: 10, cached: 1, output: 100 } };
  box.configure({ transport, prices, targets: { dev } });
  startSweeper(t, box);

  worker.script(
    bash('rooms whoami'),
    tool('mcp__rooms__need', { id: 'T01', text: 'Which currency?' }),
    say('Waiting.'),
  );
  await box.rooms('spawn', 'export', 'T01', '--backend', 'codex', '--target', 'dev');
  await panes.shows(WORKER, 'Waiting.');
  t.regex(worker.heard, /denied the network.*use the rooms MCP tools/);
  await box.rooms('state', 'export', 't01', '--wait-for', 'settled');
  // Three calls, each of 10,000 new, 10,000 cached and 500 output tokens.
  t.like(await item(), { state: 'blocked', costUsd: 0.48 });

  worker.script(fail(429, 'usage_limit_reached'));
  await tell('Use cents.', 't01');
  await worker.hears('Use cents.');
  t.is((await claude.reaches('export/t01', 'limited')).waitingFor, 'a usage limit');
});
