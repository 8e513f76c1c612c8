// What the owner types and sends, over a connection that fails in each way.
import test from 'ava';
import type { Route } from 'playwright-core';
import { answerCard } from '../../../src/actions/cards/answer.ts';
import { ask } from '../../../src/actions/cards/ask.ts';
import { recentMessages } from '../../../src/messages/log.ts';
import { listen } from '../../support/page.ts';
import { closeBrowser, FLAG, withPhone } from '../../support/phone.ts';
import { until } from '../../support/until.ts';

test.after.always(closeBrowser);

const SLOW = 'feel slow';
const QUESTION = 'Your question for the lead';

test.serial('a draft keeps its purpose and its length, and a refusal stays', async (t) => {
  const { phone, page, context, show } = await withPhone(t);
  const free = phone.card(SLOW);
  await phone.button(SLOW, 'Ask a question').tap();
  await page.keyboard.type('Which shop?');
  await phone.visit('rooms');
  await phone.sees('2 open');
  await phone.visit('inbox');
  await page.reload();
  await phone.shows(SLOW, QUESTION);
  await phone.button(SLOW, 'Send').tap();
  await phone.shows(SLOW, 'With the lead');
  t.like(await show('A01', 'search'), { fields: { status: 'open' }, answer: undefined });

  await free.getByLabel('Your answer').fill('x'.repeat(16_005));
  await phone.shows(SLOW, 'Too long to send. Cut 5 characters.');
  t.true(await phone.button(SLOW, 'Send').isDisabled());
  await free.getByLabel('Your answer').fill('');

  const premises = Array.from({ length: 8 }, (_, index) => `Is ${index} true?`);
  for (const question of premises) await ask(context, { room: 'export', question, premise: true });
  await phone.card('Is 7').waitFor();
  t.is(await page.getByText('Hard to undo').count(), 1);
  await phone.shows(FLAG, 'Hard to undo');

  await page.context().setOffline(true);
  await phone.button(FLAG, 'Add a note').tap();
  await page.keyboard.type('My reasons');
  await phone.answer(FLAG, '--format json');
  await phone.button('Is 0', 'Ask a question').tap();
  await page.keyboard.type('Half a quest');
  for (const title of premises) await phone.answer(title, 'Yes');
  await answerCard(context, { room: 'export', id: 'D02', choice: 'a' });
  await page.context().setOffline(false);
  await phone.shows('Is 0', 'saved');
  t.like((await show('P02')).answer, { choice: 'a', note: undefined });
  await phone.refusals.waitFor();

  await page.clock.fastForward('24:00:00');
  await phone.visit('rooms');
  await page.reload();
  t.regex(await phone.refusals.innerText(), /Already answered.*--format json.*My reasons/s);
  const { y = 0, height = 0 } = (await phone.refusals.boundingBox()) ?? {};
  t.true(y > 0 && y + height < 844);
  await phone.refusals.getByRole('button', { name: 'Dismiss' }).tap();
  await phone.refusals.waitFor({ state: 'detached' });
  t.deepEqual(phone.faults, []);
});

test.serial('words typed on a card outlast it when it is settled elsewhere', async (t) => {
  const { phone, page, context } = await withPhone(t);
  await phone.button(FLAG, 'Add a note').tap();
  await page.keyboard.type('My reasons');
  await phone.card(SLOW).getByLabel('Your answer').fill('The search');
  await answerCard(context, { room: 'export', id: 'D02', choice: 'a' });
  await phone.shows(FLAG, 'Settled elsewhere');
  await page.reload();
  await phone.refusals.waitFor();
  t.regex(
    await phone.refusals.innerText(),
    /^Not taken: D02 in export.*left the inbox.*My reasons/s,
  );
  t.is(await phone.card(SLOW).getByLabel('Your answer').inputValue(), 'The search');

  await phone.refusals.getByRole('button', { name: 'Dismiss' }).tap();
  await page.reload();
  await phone.card(SLOW).waitFor();
  t.is(await phone.refusals.count(), 0);
  t.deepEqual(phone.faults, []);
});

test.serial('what is unsent can be taken back, backs off, and arrives once', async (t) => {
  const { phone, page, home, server, show } = await withPhone(t);
  await server.close();
  await phone.answer(FLAG, '--format json');
  await phone.shows(FLAG, 'not sent');
  await phone.button(FLAG, 'Undo').tap();
  await listen(t, home, server.port);
  await page.clock.fastForward(30_000);
  await phone.sees(/^\d rooms? /);

  // Reads work and writes fail. The page's own clock says when each was tried.
  await page.evaluate(`window.tried = []; window.realFetch = fetch;
    fetch = (url, request) => request.method !== 'POST' ? realFetch(url, request)
      : (tried.push(Date.now()), Promise.reject(new TypeError('Failed'))); 0`);
  await phone.answer(FLAG, '--format json');
  await page.clock.runFor(15_000);
  const tried = await page.evaluate<number[]>('tried');
  const gaps = tried.slice(1).map((at, index) => at - (tried[index] ?? 0));
  t.true(gaps.length >= 2 && gaps.every((gap, index) => gap >= 2000 * 2 ** index), `${gaps}`);
  await phone.button(FLAG, 'Undo').tap();
  await page.evaluate('fetch = realFetch; 0');
  await page.clock.fastForward(60_000);

  const requests: Route[] = [];
  await page.route('**/messages', (route) => void requests.push(route));
  const request = (index: number) => until('a request', () => requests[index]);
  await phone.visit('room/export/messages');
  const box = page.getByLabel('Message the lead');
  await box.fill('First');
  await page.getByRole('button', { name: 'Send' }).tap();
  await box.fill('Second');
  // The server takes the first, whose reply never comes.
  await (await request(0)).fetch();
  await page.clock.fastForward(20_000);
  await phone.shows('A message', 'not sent yet');
  await phone.visit('room/export');
  await phone.sees('The brief');
  await phone.visit('room/export/messages');
  t.is(await box.inputValue(), 'Second');
  await page.getByRole('button', { name: 'Send' }).tap();
  await (await request(1)).continue();
  await (await request(2)).continue();
  await page.locator('.bubble', { hasText: 'Second' }).waitFor();
  await phone.card('A message').waitFor({ state: 'detached' });
  t.deepEqual(
    recentMessages(home, 'export', 9).map(({ text }) => text),
    ['First', 'Second'],
  );
  t.is((await show('D02')).fields.status, 'open');
});
