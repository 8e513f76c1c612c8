// What users stored with the first release opens whole, and the work in it goes on.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { until } from '../support/until.ts';
import { type PackedHome, ReleasedHome, withoutAdditions } from './released-home.ts';

function storedHome(t: ExecutionContext) {
  const box = new ReleasedHome(t);
  box.unpackRepos('home.json');
  box.unpackFiles('home.json');
  return box;
}

const fieldsOf = async (box: ReleasedHome, room: string, id: string) =>
  (await box.json('show', room, id)).fields;

test('every command shows at least what the release showed, and rewrites no record', async (t) => {
  const box = storedHome(t);
  for (const [command, then] of Object.entries(box.fixture<object>('shown.json'))) {
    const now = await box.json(...command.split(' '));
    t.deepEqual(withoutAdditions(now, then), then, `rooms ${command}`);
  }
  for (const [path, content] of Object.entries(box.fixture<PackedHome>('home.json').files)) {
    if (!/^user\/rooms\/\w.*[^/]$/.test(path)) continue;
    t.is(readFileSync(join(box.root, path), 'utf8'), content, path);
  }
});

test('doctor names nothing as damaged', async (t) => {
  const { stdout } = await storedHome(t).run(['doctor', '--json']);
  const findings: { subject: string; ok: boolean; text: string }[] = JSON.parse(stdout);
  // Claude Code has never been opened in these repos.
  const faults = findings.filter(({ subject, ok }) => !ok && subject !== 'trust');
  t.deepEqual(faults, []);
  t.regex(findings.find(({ subject }) => subject === 'records')?.text ?? '', /\b39 records/);
});

test('the open land card lands the commit that it names', async (t) => {
  const box = storedHome(t);
  const shop = join(box.root, 'shop');
  const { commit } = await fieldsOf(box, 'shop', 'D05');
  await box.rooms('answer', 'shop', 'D05', 'a');
  t.is(box.git(shop, 'merge-base', 'main', commit), commit);
  t.is(readFileSync(join(shop, 'cart.txt'), 'utf8'), 'cart\n');
});

test('the approval holds for a merge, and what was not approved still waits', async (t) => {
  const box = storedHome(t);
  t.regex(await box.rooms('merge', 'shop', 'T02'), /test -f README\.md/);
  t.is(box.git(join(box.root, 'shop'), 'show', 'rooms/shop/int:prices.txt'), 'prices');

  const refused = await box.run(['spawn', 'manual', 'T01']);
  t.is(refused.code, 1);
  t.regex(refused.stderr, /not approved.*D01/);
  await box.rooms('answer', 'manual', 'D01', 'a');
  await box.rooms('spawn', 'manual', 'T01');
  t.is((await fieldsOf(box, 'manual', 'T01')).state, 'doing');
});

test('a gate that was in force cannot be taken out without an approval', async (t) => {
  const box = storedHome(t);
  box.write(join(box.home, 'shop/team.yaml'), 'repo: {}\n');
  const { code, stderr } = await box.run(['merge', 'shop', 'T02']);
  t.is(code, 1);
  t.regex(stderr, /not approved/);
});

test('the merged item can be backed out', async (t) => {
  const box = storedHome(t);
  await box.rooms('revert', 'shop', 'T01');
  t.is(box.git(join(box.root, 'shop'), 'ls-tree', '--name-only', 'rooms/shop/int'), 'README.md');
});

test('answers to the budget, PRD, refinement and need cards take effect', async (t) => {
  const box = storedHome(t);
  await box.rooms('answer', 'shop', 'D06', 'a');
  t.is((await fieldsOf(box, 'shop', 'BRIEF')).budget_usd, '7');
  await box.rooms('answer', 'draft', 'D01', 'a');
  t.is((await fieldsOf(box, 'draft', 'PRD')).status, 'agreed');
  await box.rooms('answer', 'agreed', 'D02', 'a');
  t.is((await fieldsOf(box, 'agreed', 'RF01')).status, 'agreed');
  await box.rooms('answer', 'fix-typo', 'A01', 'note', '--note', 'The footer');
  await box.rooms('sweep');
  const log: Record<string, string>[] = await box.json('messages', 'fix-typo');
  t.regex(log.find(({ to }) => to === 't01')?.text ?? '', /The footer/);
});

test('the seats come back, and go on once their card is answered', async (t) => {
  const box = storedHome(t);
  await box.rooms('up', 'talk');
  const pro = await box.agent('talk.pro');
  t.notRegex(pro.greeting + (await pro.hear()), /Spaces look the same/);
  await box.rooms('answer', 'talk', 'D01', 'a');
  const mail = await pro.hear();
  t.regex(mail, /Spaces look the same/);
  t.notRegex(mail, /Tabs or spaces/);
});

test('a sweep applies the default that fell due, and raises no card twice', async (t) => {
  const box = storedHome(t);
  const cards = async () =>
    (await box.json('inbox')).map(({ room, id }: Record<string, string>) => `${room} ${id}`);
  const before = await cards();
  const head = box.git(box.home, 'rev-parse', 'HEAD');
  await box.rooms('sweep');
  t.like(await box.json('show', 'shop', 'D02'), { answer: { choice: 'a' } });
  t.deepEqual(await cards(), before);
  t.is(box.git(box.home, 'rev-parse', 'HEAD~'), head);
});

test('a lost worker resumes with its unread mail and its spend, and a stopped one stays', async (t) => {
  const box = storedHome(t);
  const { agent: conversation } = await fieldsOf(box, 'shop', 'T03');
  await box.rooms('up', 'shop');
  const worker = await box.agent('shop.t03');
  t.is(worker.after('--resume'), conversation);
  t.is((await box.member('shop', 't02')).state, 'not_open');

  const mail = worker.greeting + (await worker.hear());
  t.regex(mail, /Ignore accents too/);
  t.notRegex(mail, /Match whole words/);

  // A conversation reports its running total, of which $2 is already counted.
  await worker.spend(2.25);
  t.is((await box.member('shop', 't03')).costUsd, 2.25);

  await box.rooms('up', 'shop', 't02');
  const stopped = await box.agent('shop.t02');
  t.is(stopped.after('--resume'), (await fieldsOf(box, 'shop', 'T02')).agent);
});

test('new records and messages carry on the numbering', async (t) => {
  const box = storedHome(t);
  t.regex(await box.rooms('tell', 'shop', 'Carry on'), /#25\b/);
  t.regex(await box.rooms('add', 'shop', 'Add coupons'), /^T06\b/);
  t.regex(await box.rooms('ask', 'shop', 'Which bank?', '--text'), /^A03\b/);
});

test('the paired device gets in and answers, and another does not', async (t) => {
  const box = storedHome(t);
  const { child, output, outcome } = box.start(['serve', '--port', '0']);
  t.teardown(() => {
    child.kill();
    return outcome;
  });
  const [url] = await until(
    () => `the page's address in ${JSON.stringify(output)}`,
    () => /http:\/\/[\d.:]+\//.exec(output.stdout),
  );
  const answer = (cookie: string) =>
    fetch(`${url}api/cards/shop/D05/answer`, {
      method: 'POST',
      headers: { cookie, 'content-type': 'application/json' },
      body: JSON.stringify({ choice: 'a' }),
    });
  const { cookie } = box.fixture<{ cookie: string }>('device.json');
  t.is((await answer(cookie.replace(/=.*/, '=unpaired'))).status, 403);
  t.is((await answer(cookie)).status, 202);
  t.is((await fieldsOf(box, 'shop', 'D05')).status, 'final');
});
