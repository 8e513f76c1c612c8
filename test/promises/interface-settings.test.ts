// A config, a team file and a storage backend that were written for the first release still work.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { runServe } from '../support/page.ts';
import { Sandbox } from '../support/sandbox.ts';
import { until } from '../support/until.ts';
import { frozenPath } from './interface-frozen.ts';

const CONFIG = readFileSync(frozenPath('settings/config.jsonc'), 'utf8');

test('every config key is known', async (t) => {
  const box = new Sandbox(t);
  box.configure(CONFIG);
  t.like(await box.run(['status']), { code: 0, stderr: '' });

  // An unknown key would have been reported.
  box.configure(CONFIG.replace('"maxThreads"', '"maxTreads"'));
  t.regex((await box.run(['status'])).stderr, /maxTreads/);
});

test('every team key is known', async (t) => {
  const box = new Sandbox(t);
  // `check` tries each role's target, so ssh is a stand-in.
  box.write(join(box.root, 'bin/ssh'), '#!/bin/sh\nexit 255\n', 0o755);
  box.env.PATH = `${box.root}/bin:${box.env.PATH}`;
  box.configure({ backends: { mine: { command: ['true'] } }, targets: { far: { ssh: 'far' } } });
  const folder = join(box.repo(), '.rooms');
  cpSync(frozenPath('settings'), folder, { recursive: true });
  const file = join(folder, 'team.yaml');
  const { code, stdout, stderr } = await box.run(['check', file, '--approve']);
  t.is(code, 0, stderr + stdout);
  for (const setting of ['echo ready', 'echo green', 'MODE=wrapped', 'Bash(make *)', 'critic']) {
    t.true(stdout.includes(setting), `${setting} is not in:\n${stdout}`);
  }

  box.write(file, readFileSync(file, 'utf8').replace('gate_on_stop', 'gate_at_stop'));
  t.is((await box.run(['check', file])).code, 1);
});

test('a backend of the first release stores, lists, reads and watches the records', async (t) => {
  const box = new Sandbox(t);
  box.env.CLAUDE_ROOMS_BACKEND = frozenPath('backend.js');
  await box.rooms('new', 'shop', 'Shop', '--no-repo');
  await box.rooms('add', 'shop', 'Build');
  await box.rooms('log', 'shop', 'T01', 'Déjà vu');
  await box.rooms('ask', 'shop', 'Name?', '-o', 'One', '-o', 'Two', '--door', 'one');
  t.regex(await box.rooms('show', 'shop', 'T01'), /Déjà vu/);
  t.like(await box.json('inbox'), [{ id: 'D01', title: 'Name?' }]);

  const store = `${box.home}-store`;
  const stored = readdirSync(store).map(decodeURIComponent);
  t.true(stored.includes('shop/items/T01-build.md'), stored.join());
  t.false(existsSync(join(box.home, 'shop/items/T01-build.md')));

  const { url } = await runServe(t, box, []);
  const inbox = async () => (await fetch(new URL('/api/inbox', url))).text();
  t.regex(await inbox(), /Name\?/);
  const card = join(store, encodeURIComponent(stored.find((path) => path.includes('D01')) ?? ''));
  box.write(card, readFileSync(card, 'utf8').replaceAll('Name?', 'Label?'));
  await until('the changed card', async () => (await inbox()).includes('Label?'));

  await box.rooms('answer', 'shop', 'D01', 'b');
  t.deepEqual(await box.json('inbox'), []);
});
