// `rooms do`, with the real Claude Code as its worker and the background sweeper as its lead.

import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { isLocked } from '../../src/base/locks.ts';
import { pathsFrom } from '../../src/base/paths.ts';
import { sweepWantedFile } from '../../src/state/files/home.ts';
import { locks } from '../../src/state/locks.ts';
import { withClaude } from '../support/claude.ts';
import { bash, say } from '../support/model.ts';
import { until } from '../support/until.ts';

const ROOM = 'fix-footer-typo';

const finish = (text: string) => [
  bash(`echo ${text} > footer.txt && git add . && git commit -qm Footer`),
  bash(`rooms done ${ROOM} T01 --done fixed --next "none (small)" --tick all`),
  say('Done.'),
];

test.serial(
  'a small job takes one command, and its cards are all that the owner sees',
  async (t) => {
    const { box, model, claude, repo } = await withClaude(t);
    box.env.ROOMS_SWEEPER = undefined;
    const card = (id: string) =>
      until(`the card ${id}`, async () =>
        (await box.look('inbox')).find((it: { id: string }) => it.id === id),
      );
    model
      .agent(`${ROOM}/t01`)
      .script(bash(`rooms need ${ROOM} T01 "Which footer?"`), say('Waiting.'))
      .when(/The shop's/, ...finish('first'))
      .when(/Use capitals/, ...finish('SECOND'));

    t.regex(await box.rooms('do', 'Fix the footer typo'), new RegExp(`T01 has started in ${ROOM}`));
    t.regex((await card('A01')).title, /Which footer\?/);
    await box.rooms('answer', ROOM, 'A01', 'note', '--note', "The shop's");
    t.is((await card('D01')).kind, 'land');
    await box.rooms('answer', ROOM, 'D01', 'b', '--note', 'Use capitals');
    await card('D02');
    await box.rooms('answer', ROOM, 'D02', 'a');

    t.is(readFileSync(join(repo, 'footer.txt'), 'utf8'), 'SECOND\n');
    t.like(await box.json('status', ROOM), [{ status: 'done' }]);
    t.is(box.git(repo, 'for-each-ref', '--format=%(refname)'), 'refs/heads/main');
    t.is(box.git(repo, 'worktree', 'list').split('\n').length, 1);
    t.is(claude.tmux('list-sessions'), '');
    t.is(model.agent(`${ROOM}/lead`).requests.length, 0);

    // A sweeper whose lock file is gone takes its home for deleted, and ends.
    const lock = locks.sweeper(pathsFrom(box.env));
    const twin = join(box.root, 'sweeper.lock');
    renameSync(lock, twin);
    box.write(sweepWantedFile(pathsFrom(box.env)).path, '.');
    await until('the sweeper to end', () => !isLocked(twin));
  },
);

test.serial(
  'a job that cannot start leaves no open room, and an open room gets the item',
  async (t) => {
    const { box, repo } = await withClaude(t);
    const missing = { env: { CLAUDE_ROOMS_CLAUDE: join(box.root, 'no-claude') } };
    t.is((await box.run(['do', '直す'], missing)).code, 1);
    t.deepEqual(await box.json('status'), []);
    t.is(box.git(repo, 'for-each-ref', '--format=%(refname)'), 'refs/heads/main');

    await box.rooms('new', 'shop', 'Shop');
    t.like(await box.json('do', 'Fix it'), { room: 'shop', id: 'T01', leadless: false });
    t.is((await box.json('show', 'shop', 'T01')).fields.state, 'doing');
    t.regex((await box.run(['do', 'More'], missing)).stderr, /T02 is added.*rooms spawn shop T02/);
    await box.rooms('down', 'shop');
  },
);

test.serial('a chat is left in peace, and lands when the owner says so', async (t) => {
  const { box, model, repo } = await withClaude(t);
  const agent = model.agent('chat/t01');
  agent.when(
    /Add a footer/,
    bash('echo hi > footer.txt && git add . && git commit -qm "Add the footer"'),
    say('Added.'),
  );
  await box.rooms('new', 'shop', 'Shop');
  t.like(await box.json('do', '--chat'), { room: 'chat', leadless: true });
  t.regex((await box.run(['land', 'chat'])).stderr, /no commits to land/);
  t.is(agent.requests.length, 0);

  await box.rooms('send', 'chat', 'T01', 'Add a footer');
  await until('the reply', async () => {
    return agent.requests.length > 1 && (await box.look('status chat'))[0].status === 'idle';
  });
  t.is(agent.requests.length, 2);
  t.regex(await box.rooms('diff', 'chat', 'T01'), /footer\.txt/);
  await box.rooms('land', 'chat');
  await box.rooms('answer', 'chat', 'D01', 'a');
  t.is(readFileSync(join(repo, 'footer.txt'), 'utf8'), 'hi\n');
  t.like(await box.json('status', 'chat'), [{ status: 'done', title: 'Add the footer' }]);
});
