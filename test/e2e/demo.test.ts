import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { roomsCommand } from '../../src/base/install.ts';
import { openHome } from '../../src/record/home.ts';
import { inboxOf } from '../../src/snapshot/inbox.ts';
import { readSnapshot } from '../../src/snapshot/snapshot.ts';
import { familyOf } from '../../tmux/processes.ts';
import { localTarget } from '../../tmux/target.ts';
import { Sandbox } from '../support/sandbox.ts';
import { Terminal } from '../support/terminal.ts';
import { until } from '../support/until.ts';

async function openDemo(t) {
  const box = new Sandbox(t);
  const terminal = new Terminal(roomsCommand('demo', '--fast'), { env: box.env, cwd: box.user });
  t.teardown(() => terminal.close());
  await terminal.shows('Scripted demo.');
  const [folder] = readdirSync(box.env.TMPDIR);
  const stage = join(box.env.TMPDIR, folder);
  const processes = () => familyOf(localTarget(box.env), undefined, `TMUX_TMPDIR=${stage}`);
  const isGone = async () => readdirSync(box.env.TMPDIR).length + (await processes()).length === 0;
  return { box, terminal, stage, isGone };
}

test.serial('the demo follows the answers to main, and leaves nothing behind', async (t) => {
  const { box, terminal, stage, isGone } = await openDemo(t);
  const inDemo = { HOME: stage, TMUX_TMPDIR: stage, ROOMS_TMUX_SOCKET: 'demo' };
  const home = await openHome({ ...box.env, ...inDemo });
  await until(
    'both rooms to land',
    async () => {
      const [card] = inboxOf((await readSnapshot(home)).rooms).cards;
      const answer = card && ['answer', card.room, card.id, card.kind === 'land' ? 'a' : 'b'];
      if (answer) await box.run(answer, { env: inDemo });
      return terminal.has('Both rooms landed');
    },
    150_000,
  );

  const onMain = (repo, file) => box.git(join(stage, 'code', repo), 'show', `main:${file}`);
  t.regex(onMain('shop', 'export.js'), /'--format json'/);
  t.notRegex(onMain('shop', 'README.md'), /cents/, 'the denied command was not run');
  t.regex(onMain('catalog', 'search.js'), /onChange/);

  terminal.send('q');
  t.is((await terminal.exited).exitCode, 0);
  await until('the last process to end', isGone);
  t.deepEqual(readdirSync(box.user), []);
});

test.serial('a demo that is killed is tidied away too', async (t) => {
  const { terminal, isGone } = await openDemo(t);
  await terminal.shows('What should the flag be called?');
  await terminal.close();
  t.true(await until('the tidying', isGone));
});
