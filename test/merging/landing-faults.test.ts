// A landing that is cut short by a full disk or a kill.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { killedAfter } from '../support/fatal.ts';
import { openShop, type Shop } from '../support/shop.ts';

const YES = ['answer', 'shop', 'D01', 'a'];
const [OLD, NEW] = ['old\n'.repeat(10_000), 'new\n'.repeat(10_000)];

async function askedToLand(t: ExecutionContext, team?: string) {
  const shop = await openShop(t, { team, files: { 'big.txt': OLD, 'mine.txt': '' } });
  await shop.finish({ 'a.txt': 'a', 'big.txt': NEW });
  await shop.rooms('merge', 'shop', 'T01');
  await shop.rooms('land', 'shop');
  shop.box.write(join(shop.repo, 'mine.txt'), 'uncommitted');
  return shop;
}

/** Says yes while the git calls that match a shell pattern can write only a few kilobytes. */
async function yesOnFullDisk({ box }: Shop, calls: string) {
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const script = `#!/bin/sh
case "$*" in ${calls}) trap '' XFSZ; ulimit -f 8;; esac
exec '${real}' "$@"`;
  const folder = box.folder('full-disk');
  box.write(join(folder, 'git'), script, 0o755);
  return (await box.run(YES, { env: { PATH: `${folder}:${box.env.PATH}` } })).stderr;
}

test('a full disk leaves the files as they were, or the next yes mends them', async (t) => {
  const shop = await askedToLand(t);
  t.regex(await yesOnFullDisk(shop, '*--ff-only*'), /Its files are as they were/);
  t.is(shop.git('status', '--porcelain'), 'M mine.txt');

  t.regex(await yesOnFullDisk(shop, '*--ff-only*|*checkout-index*'), /Do not commit them/);
  t.regex(await shop.rooms(...YES), /Landed on main/);
  t.is(shop.read(shop.repo, 'big.txt'), NEW);
  t.is(shop.git('status', '--porcelain'), 'M mine.txt');
});

for (const how of ['merge', 'squash']) {
  test(`a no after a killed ${how} landing is told that the work has landed`, async (t) => {
    const shop = await askedToLand(t, `repo: {land: ${how}}`);
    t.is((await killedAfter(shop.box, ['git', '--ff-only'], YES)).code, null);
    // The owner works on, and this edit looks like a half-written file.
    shop.commit(shop.repo, { 'later.txt': '' });
    shop.box.write(join(shop.repo, 'big.txt'), 'new\n');
    await shop.rooms('prune', 'shop', '--yes');
    await t.throwsAsync(shop.rooms('answer', 'shop', 'D01', 'b'), {
      message: /D01 has already landed on main/,
    });
    t.regex(await shop.rooms(...YES), /Landed on main/);
    t.is(shop.read(shop.repo, 'big.txt'), 'new\n');
    t.is((await shop.json('inbox')).length, 0);
  });
}
