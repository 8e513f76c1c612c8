import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { FEATURE } from '../../demo/story/feature.ts';
import { roomsCommand } from '../../src/base/install.ts';
import { openHome } from '../../src/record/home.ts';
import { inboxOf } from '../../src/snapshot/inbox.ts';
import { readSnapshot } from '../../src/snapshot/snapshot.ts';
import { familyOf } from '../../tmux/processes.ts';
import { localTarget } from '../../tmux/target.ts';
import { Sandbox } from '../support/sandbox.ts';
import { KEYS } from '../support/terminal.ts';
import { DashboardTerminal } from '../support/terminal-dashboard.ts';
import { until } from '../support/until.ts';

const isTheFeature = ({ room }) => room.name === FEATURE.room;

async function openDemo(t) {
  const box = new Sandbox(t);
  const terminal = new DashboardTerminal(roomsCommand('demo', '--fast'), {
    env: box.env,
    cwd: box.user,
  });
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
    'the feature to land',
    async () => {
      const feature = (await readSnapshot(home)).rooms.filter(isTheFeature);
      const [card] = inboxOf(feature).cards;
      const answer = card && ['answer', card.room, card.id, card.kind === 'land' ? 'a' : 'b'];
      if (answer) await box.run(answer, { env: inDemo });
      return feature.every(({ room }) => room.brief.closed);
    },
    150_000,
  );

  await terminal.shows('on the line');
  await terminal.press('v', 'post.js');
  await terminal.press('/', 'Search the diff');
  await terminal.press(`' minutes'${KEYS.enter}`, 'Match 1 of 1');
  await terminal.press('c', 'Comment on post.js:5');
  await terminal.press(`One minute${KEYS.enter}`, '1 comment to send');
  await terminal.press('s', 'Anything to add');
  await terminal.press(KEYS.enter, 'The job is back');
  await terminal.press('v', /Since your review: 1 file, \+1 −1/);
  await terminal.answer('a', 'It is all on main');

  const onMain = (repo, file) => box.git(join(stage, 'code', repo), 'show', `main:${file}`);
  t.regex(onMain('shop', 'export.js'), /'--format json'/);
  t.notRegex(onMain('shop', 'README.md'), /cents/, 'the denied command was not run');
  t.regex(onMain('blog', 'post.js'), /'1 minute'/);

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
