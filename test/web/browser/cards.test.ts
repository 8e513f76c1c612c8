// Each kind of card, answered by a thumb. An agent's prompt is in test/e2e/phone.test.ts.

import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { ask } from '../../../src/actions/cards/ask.ts';
import { replyOnCard } from '../../../src/actions/cards/discuss.ts';
import { newRefinement, reviewPrd, reviewRefinement } from '../../../src/actions/cards/prd.ts';
import { proposeLanding } from '../../../src/actions/merging/land.ts';
import { mergeItems } from '../../../src/actions/merging/merge.ts';
import { newRoom } from '../../../src/actions/rooms/new.ts';
import { tryLock } from '../../../src/base/locks.ts';
import { changeRoom } from '../../../src/change/change.ts';
import { landInTurn } from '../../../src/merging/landing-line.ts';
import { Mailbox } from '../../../src/messages/mailbox.ts';
import { setResult } from '../../../src/room/item-sections.ts';
import { landingLock } from '../../../src/workspace/approvals.ts';
import { listen } from '../../support/page.ts';
import { closeBrowser, FLAG, Phone, withPhone } from '../../support/phone.ts';
import { openShop } from '../../support/shop.ts';

test.after.always(closeBrowser);

test.serial('a decision with a note, a premise, free text and a task', async (t) => {
  const { phone, page, context, show } = await withPhone(t, {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  for (const text of [
    'D02 · JSON export',
    'Hard to undo',
    'T02, T03 and T04 wait for this',
    "Team's pick: it matches",
  ]) {
    await phone.shows(FLAG, text);
  }
  await phone.button(FLAG, 'Add a note').tap();
  await page.keyboard.type('Keep -j free');
  await phone.answer(FLAG, '--format json');
  await phone.shows(FLAG, 'saved');
  t.like((await show('D02')).answer, { choice: 'b', by: 'human', note: 'Keep -j free' });

  await phone.button('staging token', 'Copy shop secret set').tap();
  await phone.shows('staging token', 'Copied');
  t.is(await page.evaluate('navigator.clipboard.readText()'), 'shop secret set STAGING_TOKEN');
  await phone.answer('staging token', 'Not yet');
  await phone.answer('staging token', 'Done');
  await phone.shows('staging token', 'saved');
  t.is((await show('A01')).fields.status, 'final');

  await phone.card('feel slow').getByLabel('Your answer').fill('By SKU\nand by name');
  await phone.answer('feel slow', 'Send');
  await phone.shows('feel slow', 'saved');
  t.like((await show('A01', 'search')).answer, { choice: 'note', note: 'By SKU\nand by name' });

  const { id } = await ask(context, {
    room: 'export',
    question: 'One shop at a time?',
    premise: true,
  });
  await phone.answer('One shop', /^No$/);
  await phone.shows('One shop', 'saved');
  t.like((await show(id)).answer, { choice: 'b' });
  t.deepEqual(phone.faults, []);
});

test.serial('a question goes to the lead and comes back, and a call is stopped', async (t) => {
  const { phone, page, context, show } = await withPhone(t);
  await phone.button(FLAG, 'Ask a question').tap();
  await page.keyboard.type('Why not both?');
  await phone.button(FLAG, 'Send').tap();
  await phone.shows(FLAG, 'With the lead');
  await replyOnCard(context, { room: 'export', id: 'D02', text: 'One is enough.' });
  await phone.button(FLAG, 'Show').tap();
  await phone.shows(FLAG, 'One is enough.');

  await phone.shows('Sort orders', /Goes ahead in \d/);
  await phone.card('Sort orders').getByRole('button', { name: 'Stop', exact: true }).tap();
  await phone.shows('Sort orders', 'Decision');
  t.is((await show('D03')).fields.status, 'open');
});

test.serial('a PRD and a refinement are read in place and agreed', async (t) => {
  const { phone, box, context, show } = await withPhone(t);
  await newRoom(context, { name: 'tax', title: 'Tax', repos: [], feature: true });
  const sections =
    '## Purpose\nAdd **VAT**.\n## Functional requirements\nFR1. Rates are per country.\n';
  box.write(
    join(box.home, 'tax/PRD.md'),
    `---\nid: PRD\ntitle: Tax\nstatus: draft\n---\n${sections}## Sign-off\nLead: lead\n`,
  );
  await reviewPrd(context, { room: 'tax' });
  await phone.card('PRD').getByText('Read the PRD').tap();
  t.is(await phone.card('PRD').locator('strong').textContent(), 'VAT');
  await phone.answer('PRD', 'Agree');
  await phone.shows('PRD', 'The PRD is agreed');
  t.is((await show('PRD', 'tax')).fields.status, 'agreed');

  const { id } = await newRefinement(context, {
    room: 'tax',
    title: 'Reduced rates',
    touches: ['FR1'],
  });
  await reviewRefinement(context, { room: 'tax', id });
  await phone.card('Reduced rates').getByText('Read RF01').tap();
  await phone.shows('Reduced rates', 'Sign-off');
  await phone.answer('Reduced rates', 'Agree');
  await phone.shows('Reduced rates', 'RF01 is agreed');
  t.is((await show(id, 'tax')).fields.status, 'agreed');
});

test.serial('a landing shows its gate, doubts and diff, and needs the sign-in link', async (t) => {
  const { context, repo, finish, filesOn } = await openShop(t, { team: 'repo:\n  gate: "true"\n' });
  const { id } = await finish({ 'cart.html': '<b>total</b>\n' });
  await changeRoom(context, 'shop', async (change) => {
    const item = await change.item(id);
    setResult(item.doc, 'Unverified', 'carts in yen');
    change.save(item);
  });
  await mergeItems(context, { room: 'shop', ids: [id] });
  await proposeLanding(context, { room: 'shop' });
  const { url } = await listen(t, context.home);

  const unsigned = await Phone.open(t, url);
  await unsigned.shows('Land', 'sign in first');
  t.true(await unsigned.button('Land', 'Merge it now').isDisabled());

  const phone = await Phone.paired(t, context.home, url);
  await phone.shows('Land', /1 file, \+1 −0\. The gate .* passed/);
  await phone.shows('Land', 'Unverified: carts in yen (T01)');
  await phone.card('Land').getByText('Read the diff').tap();
  await phone.shows('Land', '+<b>total</b>');
  // Another landing is under way, so the yes waits its turn.
  const endOther = tryLock(landingLock(context.home, repo));
  await phone.answer('Land', 'Merge it now');
  await phone.shows('Land', 'lands on main in its turn');
  const mailbox = new Mailbox(context.home, 'shop', 'lead');
  await mailbox.take();
  await mailbox.confirm();
  await phone.shows('Land', 'lead read');
  endOther?.();
  await landInTurn(context, 'shop');
  await phone.shows('Land', /^Landed on main as \w{7}/);
  t.true(filesOn('main').includes('cart.html'));
  await phone.page.getByText('Nothing needs you').waitFor();
});

test.serial('markup in a record is shown as text', async (t) => {
  const { phone, page, context } = await withPhone(t);
  const markup = `<img src=x onerror="document.title='ran'"><b>bold</b>`;
  await ask(context, {
    room: 'export',
    question: markup,
    options: ['<i>one</i>', 'two'],
    door: 'one',
    why: `</script>${markup}`,
  });
  t.is(await phone.card('onerror').getByRole('heading').textContent(), markup);
  await phone.shows('onerror', '<i>one</i>');
  t.is(await page.locator('img, main i').count(), 0);
  t.is(await page.title(), '(4) Rooms');
  t.deepEqual(phone.faults, []);
});

test.serial('a card that was deleted is restored with one tap, and then answered', async (t) => {
  const { phone, box, show } = await withPhone(t);
  const folder = join(box.home, 'export/decisions');
  rmSync(join(folder, readdirSync(folder).find((name) => name.startsWith('D02')) ?? ''));
  await phone.button(FLAG, 'Show').tap();
  await phone.shows('D02 was deleted', 'It holds T02 until you choose.');
  t.is(await phone.button(FLAG, 'Ask a question').count(), 0);
  await phone.answer(FLAG, 'Restore it');
  await phone.answer(FLAG, '--format json');
  await phone.shows(FLAG, 'saved');
  t.like((await show('D02')).answer, { choice: 'b' });
  t.deepEqual(phone.faults, []);
});
