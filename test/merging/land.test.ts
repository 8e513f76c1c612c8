import { rmSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { INT, openShop } from '../support/shop.ts';

const YES = ['answer', 'shop', 'D01', 'a'];

async function readyToLand(t: ExecutionContext, options?: Parameters<typeof openShop>[1]) {
  const shop = await openShop(t, options);
  await shop.finish({ 'a.txt': 'a\n' });
  await shop.rooms('merge', 'shop', 'T01');
  return shop;
}

test("only the owner's yes moves main, and their uncommitted work stays", async (t) => {
  const shop = await readyToLand(t, { team: 'repo: {gate: "true"}', files: { 'mine.txt': '' } });
  const { box, repo, git } = shop;
  await box.run(['edit', 'shop', 'T01', '--section', 'Result', '--stdin'], {
    input: 'Unverified: Safari',
  });
  box.write(join(repo, 'README.md'), 'staged');
  git('add', 'README.md');
  box.write(join(repo, 'mine.txt'), 'modified');
  box.write(join(repo, 'notes'), 'untracked');
  const status = git('status', '--porcelain');
  t.regex((await box.run(['close', 'shop', 'Done'])).stderr, /land/);

  t.regex(await shop.rooms('land', 'shop'), /^D01: .*1 file, \+1 −0/);
  t.regex(await shop.rooms('land', 'shop'), /^D01: /);
  t.regex((await shop.json('inbox'))[0].why, /gate `true` passed.*Unverified: Safari/s);
  t.like(await shop.json('diff', 'shop', 'D01'), {
    gate: 'passed',
    unverified: [{ text: 'Safari' }],
  });
  const agent = { env: { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'an-agent' } };
  t.is((await box.run([...YES, '--quote', 'yes'], agent)).code, 1);
  t.false(shop.filesOn('main').includes('a.txt'));

  box.write(shop.teamFile, 'broken: [');
  t.regex(await shop.rooms(...YES), /Landed on main/);
  t.is(shop.read(repo, 'a.txt'), 'a\n');
  t.is(git('status', '--porcelain'), status);
  await shop.rooms('close', 'shop', 'Done');
});

test('a yes after either branch has moved lands nothing, and a new card replaces it', async (t) => {
  const shop = await readyToLand(t);
  const { box } = shop;
  await shop.rooms('land', 'shop');
  const main = shop.commit(shop.repo, { 'hotfix.txt': '' });
  t.regex((await box.run(YES)).stderr, /Nothing landed.*Answer D02/);
  await shop.finish({ 'b.txt': 'b' });
  await shop.rooms('merge', 'shop', 'T02');
  t.regex((await box.run(['answer', 'shop', 'D02', 'a'])).stderr, /Answer D03/);
  t.is(shop.git('rev-parse', 'main'), main);
  t.is((await shop.fields('D01')).status, 'superseded');
  await shop.rooms('answer', 'shop', 'D03', 'a');
  t.deepEqual(shop.filesOn('main'), ['README.md', 'a.txt', 'b.txt', 'hotfix.txt']);
});

test('a file in the way, even an ignored one, is never overwritten', async (t) => {
  const shop = await readyToLand(t);
  const { box, repo } = shop;
  await shop.rooms('land', 'shop');
  shop.git('config', 'merge.autostash', 'true');
  const mine = box.write(join(repo, 'a.txt'), 'mine');
  t.regex((await box.run(YES)).stderr, /a.txt in \S+ are in the way/);
  box.write(join(repo, '.git/info/exclude'), 'a.txt');
  await t.throwsAsync(shop.rooms(...YES), { message: /overwrite the ignored a.txt.*Move/ });
  t.is(shop.read(mine), 'mine');
  rmSync(mine);
  t.regex(await shop.rooms(...YES), /Landed/);
});

test("a landing waits for the owner's own merge or revert, and ignores their merge options", async (t) => {
  const shop = await readyToLand(t, { files: { 'b.txt': 'b' } });
  const { git } = shop;
  await shop.rooms('land', 'shop');
  git('revert', '--no-commit', 'HEAD');
  await t.throwsAsync(shop.rooms(...YES), { message: /A revert is under way in \S+app\. Finish/ });
  git('revert', '--abort');
  git('config', 'branch.main.mergeOptions', '--squash');
  await shop.rooms(...YES);
  t.deepEqual([shop.filesOn('main').includes('a.txt'), git('status', '--porcelain')], [true, '']);
});

test('the card warns of a commit that the owner has since taken off main', async (t) => {
  const shop = await readyToLand(t, { files: { secret: '' } });
  const dropped = shop.git('rev-parse', '--short=7', 'HEAD');
  shop.git('reset', '--hard', 'HEAD~');
  await shop.rooms('land', 'shop');
  t.regex((await shop.json('inbox'))[0].why, new RegExp(`brings back ${dropped}, which main`));
});

test('another default branch, a detached HEAD and no git identity all work', async (t) => {
  const shop = await openShop(t, { branch: 'trunk' });
  const { git } = shop;
  git('checkout', '--detach');
  const head = git('rev-parse', 'HEAD');
  await shop.finish({ 'a.txt': 'a' });
  git('config', '--remove-section', 'user');
  git('config', 'user.useConfigOnly', 'true');
  await shop.rooms('merge', 'shop', 'T01');
  await shop.rooms('land', 'shop');
  await shop.rooms(...YES);
  t.deepEqual(shop.filesOn('trunk'), ['README.md', 'a.txt']);
  t.deepEqual([git('rev-parse', 'HEAD'), git('status', '--porcelain')], [head, '']);
});

test('each squash is one commit, and nothing lands twice', async (t) => {
  const shop = await readyToLand(t, { team: 'repo: {land: squash}' });
  const { box, git } = shop;
  await shop.rooms('land', 'shop');
  await shop.rooms(...YES);
  t.regex((await box.run(['land', 'shop'])).stderr, /nothing to land/);
  await shop.finish({ 'a.txt': 'changed\n' });
  await shop.rooms('merge', 'shop', 'T02');
  await shop.rooms('land', 'shop');
  await shop.rooms('answer', 'shop', 'D02', 'a');
  t.is(
    git('log', '--format=%s|%b', 'main'),
    'The shop|- T02: A change\n\nThe shop|- T01: A change\n\nStart|',
  );
  await shop.rooms('close', 'shop', 'Done');
  await shop.rooms('prune', 'shop', '--yes');
  t.deepEqual([shop.branches(), shop.worktreeCount()], [['main'], 1]);
});

test('with land: pr, nothing is pushed before the yes, and main stays', async (t) => {
  const shop = await readyToLand(t, { team: 'repo: {land: pr}' });
  const { box, git } = shop;
  t.regex((await box.run(['land', 'shop'])).stderr, /no remote/);
  const remote = box.folder('remote');
  box.git(remote, 'init', '--bare');
  git('remote', 'add', 'origin', remote);
  const gh = `#!/bin/sh\n[ "$2" = list ] && exit\n{ echo "$@"; cat; } > ../gh.log\necho https://example.com/pull/1`;
  box.write(join(box.root, 'bin/gh'), gh, 0o755);
  box.env.PATH = `${box.root}/bin:${box.env.PATH}`;
  await shop.rooms('land', 'shop');
  t.is(box.git(remote, 'for-each-ref'), '');

  t.regex(await box.rooms(...YES), /example.com\/pull\/1/);
  t.is(
    box.git(remote, 'for-each-ref', '--format=%(objectname) %(refname:short)'),
    `${git('rev-parse', INT)} ${INT}`,
  );
  t.regex(shop.read(box.root, 'gh.log'), /^pr create --base=main --head=rooms\/shop\/int.*T01/s);
  t.deepEqual(shop.filesOn('main'), ['README.md']);
  await shop.rooms('close', 'shop', 'Done');
  t.regex(await shop.rooms('prune', 'shop', '--yes'), /Keeping int: its pull request/);
});
