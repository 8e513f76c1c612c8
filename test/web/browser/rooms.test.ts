// The page says what is so of rooms, items and landings, and needs no terminal to act on it.
import { join } from 'node:path';
import test from 'ava';
import { Mailbox } from '../../../src/messages/mailbox.ts';
import { readMember } from '../../../src/sessions/member.ts';
import { observeOne } from '../../../src/sessions/observe.ts';
import { readRoomView, readSnapshot } from '../../../src/snapshot/snapshot.ts';
import { pullRequestsDuty } from '../../../src/sweep/pull-requests.ts';
import { inboxEntries } from '../../../tui/entries/inbox.ts';
import { columnsFor, rowOf } from '../../../tui/present/rows.ts';
import { GitHubStandIn, type Pull } from '../../support/github.ts';
import { inProcess, lead } from '../../support/in-process.ts';
import { withJobs } from '../../support/jobs.ts';
import { listen } from '../../support/page.ts';
import { closeBrowser, FLAG, Phone, withPhone } from '../../support/phone.ts';
import { openShop } from '../../support/shop.ts';

test.after.always(closeBrowser);

const A_COMMAND = /\brooms [a-z]+ /;
const PRD = `---\nid: PRD\ntitle: Tax\nstatus: draft\n---\n## Purpose\nAsk tax@example.com.\n
|${' Jurisdiction |'.repeat(8)}\n|${'---|'.repeat(8)}\n\n3. Third\n4. Fourth\n\n## Sign-off\nLead: lead\n`;

test.serial("a pause, a long plan, a changed PRD and the lead's reply", async (t) => {
  const { phone, page, box, home } = await withPhone(t);
  const { rooms, as, rewrite, status } = await inProcess(t, box);
  await rooms('pause export');
  for (const title of [FLAG, 'Sort orders']) await phone.shows(title, 'Room paused');
  t.is(await page.getByText('Settled elsewhere').count(), 0);
  t.regex(await rooms('status export'), /paused/);
  t.like(inboxEntries([await readRoomView(home, 'export')], new Set()).at(-1), { stage: 'paused' });
  await phone.visit('rooms');
  await phone.sees('needs you · paused');

  await rooms('new tax Tax --no-repo --feature');
  for (let number = 1; number <= 30; number++) {
    const state = (number <= 20 && 'done') || (number === 30 && 'review') || 'todo';
    const text = `---\nid: T${number + 10}\ntitle: Step ${number}\nstate: ${state}\n---\n`;
    box.write(join(box.home, `tax/items/T${number + 10}-step.md`), text);
  }
  await phone.visit('room/tax');
  await phone.sees('Step 30');
  t.regex(await page.locator('.rows a').first().innerText(), /Step 30\sT40 · to review/);
  const late = page.getByRole('link', { name: 'Step 15' });
  await late.scrollIntoViewIfNeeded();
  const place = await late.boundingBox();
  await late.tap();
  await phone.card('').getByText('done', { exact: true }).waitFor();
  await page.getByRole('link', { name: 'Back' }).tap();
  t.deepEqual(await late.boundingBox(), place);

  box.write(join(box.home, 'tax/PRD.md'), PRD);
  await rooms('prd tax review');
  await phone.visit('card/tax/D01');
  const prd = phone.card('PRD');
  await prd.getByText('Read the PRD').tap();
  await prd.getByText('Ask tax@example.com.', { exact: true }).waitFor();
  t.is(await prd.locator('ol').getAttribute('start'), '3');
  t.true(((await prd.locator('th').first().boundingBox())?.height ?? 99) < 30);
  t.is(await page.locator('main').evaluate((main) => main.scrollWidth), 390);
  rewrite('tax', 'PRD', (text) => text.replace('Fourth', 'Last'));
  await phone.answer('PRD', 'Agree');
  await phone.refusals.getByText('The lead is asked to put it to you again.').waitFor();
  await phone.shows('PRD', 'With the lead');
  t.regex(new Mailbox(home, 'tax', 'lead').unread().at(-1)?.text ?? '', /rooms prd tax review/);

  await as(lead('tax'))("tell tax 'It is coming.' --to owner");
  await page.getByRole('link', { name: /From the lead.*It is coming/ }).tap();
  await page.getByRole('log').getByText('Please put it to me again.').waitFor();
  t.notRegex(await page.locator('body').innerText(), A_COMMAND);
  await phone.visit('inbox');
  await page.getByText('From the lead').waitFor({ state: 'detached' });
  t.is((await status('tax')).unread, 0);
  t.deepEqual(phone.faults, []);
});

test.serial('a land card is enough to decide, and its pull request is followed', async (t) => {
  const files = {
    'old.bin': '\0old',
    'moved.bin': '\0moved, and otherwise the same',
    'test/cart.test.js': "test('adds up', () => {});\n",
  };
  const { box, repo, context, finish, rooms } = await openShop(t, { files });
  const github = await GitHubStandIn.start(t, box);
  github.addRemote(repo, 'origin', 'acme/app');
  const { id, worktree } = await finish({ 'new.bin': '\0something new' });
  box.git(worktree, 'rm', 'old.bin', 'test/cart.test.js');
  box.git(worktree, 'mv', 'moved.bin', 'there.bin');
  box.git(worktree, 'commit', '-m', 'Tidy');
  await rooms('review', 'shop', id, '--accept');
  await rooms('merge', 'shop', id);
  await rooms('land', 'shop', '--summary', 'The cart is tidier.');
  const phone = await Phone.paired(t, context.home, (await listen(t, context.home)).url);
  const { page } = phone;
  const card = await phone.card('Land').innerText();
  t.regex(card, /is tidier.*nothing was checked.*Tests removed: .*cart.*accepted by the owner/s);
  t.notRegex(card, A_COMMAND);

  await page.context().setOffline(true);
  await phone.card('Land').getByText('Read the diff').tap();
  await phone.shows('Land', 'No reply from the server.');
  await page.context().setOffline(false);
  for (const text of ['added new.bin', 'deleted old.bin', 'renamed moved.bin → there.bin']) {
    await phone.shows('Land', text);
  }

  await phone.answer('Land', 'open a pull request');
  const link = await phone.card('Land').getByRole('link').getAttribute('href');
  const pull = github.pulls[0] as Pull;
  t.is(link, pull.url);
  github.check(pull, 'lint', 'FAILURE');
  const snapshot = await readSnapshot(context.home);
  await pullRequestsDuty.run({ context, snapshot, byHand: true, wokeUp: false });
  await phone.visit('room/shop');
  const row = page.getByRole('link', { name: 'Pull request #1: 1 check failed (lint)' });
  t.is(await row.getAttribute('href'), pull.url);
  t.notRegex(await page.locator('body').innerText(), A_COMMAND);
});

test.serial('a job starts from the phone, and workers that stop are brought back', async (t) => {
  const { box, home, repo, rooms, rewrite, json } = await withJobs(t);
  await rooms('do First');
  const { url } = await listen(t, home);
  const phone = await Phone.paired(t, home, url);
  const { page } = phone;
  await page.getByRole('link', { name: 'Rooms' }).tap();
  await page.getByRole('link', { name: 'New job' }).tap();
  await page.getByLabel('What to do').fill('Second');
  const sent = page.waitForRequest('**/jobs');
  await page.getByRole('button', { name: 'Send' }).tap();
  await phone.skipUndo();
  await phone.shows('A job in', 'Started.');

  const data = (await sent).postDataJSON();
  const restarted = await listen(t, home);
  const again = await page.request.post(`${restarted.url}api/jobs`, { data });
  t.like(await again.json(), { room: 'second', id: 'T01' });
  const elsewhere = { repo: box.repo('other'), text: 'Third' };
  t.is((await page.request.post(`${url}api/jobs`, { data: elsewhere })).status(), 404);
  const unpaired = await fetch(`${url}api/jobs`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ repo, text: 'Third' }),
  });
  t.is(unpaired.status, 403);
  t.is((await json('status')).length, 2);

  await rooms('do More --room second');
  await phone.card('A job in').getByRole('link', { name: 'Open' }).tap();
  await phone.sees('T02 · working');
  const worker = readMember(home, 'second', 't01');
  const { pane } = worker ? await observeOne(home, worker) : {};
  process.kill(pane?.pid ?? Number.NaN, 'SIGKILL');
  await phone.sees('T01 · stalled · worker lost');
  const view = await readRoomView(home, 'second');
  const rows = view.room.items.map((item) => ({ kind: 'item', key: '', view, item }) as const);
  const drawn = rows.map((row) =>
    rowOf(row, columnsFor(rows, 90))
      .map(({ text }) => text)
      .join(''),
  );
  t.regex(drawn.join('\n'), /T01 +stalled .*worker lost.*\n.*T02 +working/);

  await rooms('down second --force');
  await phone.sees('T02 · stalled · worker shut down');
  await phone.sees('The worker on T01 and T02 was shut down.');
  t.deepEqual(await page.locator('main button').allInnerTexts(), ['Bring back']);
  await rooms('pause second');
  await page.getByRole('button', { name: 'Resume and bring back' }).tap();
  for (const id of ['T01', 'T02']) await phone.sees(`${id} · working`);

  rewrite('second', 'T02', (text) => text.replace('state: doing', 'state: dong'));
  await phone.sees('Its file cannot be read');
  await phone.sees(/T02.* cannot be read: .*dong/);
  t.deepEqual(phone.faults, []);
});
