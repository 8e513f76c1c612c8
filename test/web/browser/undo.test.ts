// The time between a tap and the server's reply.
import test from 'ava';
import { answerCard } from '../../../src/actions/cards/answer.ts';
import { setFields } from '../../../src/actions/rooms/set.ts';
import { changeRoom } from '../../../src/change/change.ts';
import { recentMessages } from '../../../src/messages/log.ts';
import { listen } from '../../support/page.ts';
import { closeBrowser, FLAG, Phone, withPhone } from '../../support/phone.ts';
import { until } from '../../support/until.ts';
import { tapAndHold } from './tap-and-hold.ts';

test.after.always(closeBrowser);

const D02 = { room: 'export', id: 'D02' };

test.serial('undo sends nothing, and gives the note back', async (t) => {
  const { phone, page, home, show } = await withPhone(t);
  await phone.button(FLAG, 'Add a note').tap();
  await page.keyboard.type('On second thoughts');
  await tapAndHold(phone, FLAG, '--format json');
  await page.clock.runFor(4900);
  await phone.button(FLAG, 'Undo').tap();
  await page.clock.runFor(10_000);
  t.is(await phone.card(FLAG).getByRole('textbox').inputValue(), 'On second thoughts');

  await phone.answer(FLAG, "Team's pick");
  await phone.shows(FLAG, 'saved');
  t.like((await show('D02')).answer, { choice: 'a', note: 'On second thoughts' });
  t.is(recentMessages(home, 'export', 9).length, 1);
});

test.serial('closing the tab sends the answer at once, and only once', async (t) => {
  const { phone, page, home, show, server } = await withPhone(t);
  await tapAndHold(phone, FLAG, '--format json');
  await page.close({ runBeforeUnload: true });
  t.like(await until('the answer', async () => (await show('D02')).answer), { choice: 'b' });

  const again = new Phone(await page.context().newPage());
  await again.page.clock.resume();
  await again.page.goto(server.url);
  await again.shows(FLAG, 'saved');
  t.is(recentMessages(home, 'export', 9).length, 1);
});

test.serial('hiding the page sends the answer at once', async (t) => {
  const { phone, page, show } = await withPhone(t);
  await tapAndHold(phone, FLAG, '--format json');
  // A headless tab is never in the background.
  await page.evaluate(`Object.defineProperty(document, 'hidden', { value: true });
    document.dispatchEvent(new Event('visibilitychange'))`);
  t.like(await until('the answer', async () => (await show('D02')).answer), { choice: 'b' });
});

test.serial('a call that is about to go ahead is answered without the wait', async (t) => {
  const { phone, page, context, show } = await withPhone(t);
  await changeRoom(context, 'export', async (change) => {
    const card = await change.card('D03');
    card.doc.setField('due', new Date().toISOString());
    change.save(card);
  });
  await phone.button('Sort orders', 'Show').tap();
  await phone.shows('Sort orders', 'Going ahead now');
  await tapAndHold(phone, 'Sort orders', 'Unsorted');
  await page.clock.runFor(1);
  t.like(await until('the answer', async () => (await show('D03')).answer), { choice: 'b' });
});

test.serial('a card that changes under the thumb is not answered', async (t) => {
  const { phone, page, context, show } = await withPhone(t);
  await phone.button(FLAG, 'Add a note').tap();
  await page.keyboard.type('My reasons');
  await tapAndHold(phone, FLAG, '--format json');
  await setFields(context, { ...D02, fields: { title: 'What is the command called?' } });
  await phone.skipUndo();

  await phone.refusals.getByText('D02 changed since you saw it').waitFor();
  t.is(await phone.card('the command called').getByRole('textbox').inputValue(), 'My reasons');
  t.is((await show('D02')).fields.status, 'open');
});

test.serial('the phone is told when the dashboard answered first', async (t) => {
  const { phone, context, show } = await withPhone(t);
  await tapAndHold(phone, FLAG, '--format json');
  await answerCard(context, { ...D02, choice: 'a' });
  await phone.skipUndo();
  await phone.refusals.getByText('Already answered by human: --json').waitFor();
  t.like((await show('D02')).answer, { choice: 'a' });
});

test.serial('offline, an answer says that it is not sent, and goes when it can', async (t) => {
  const { phone, page, show } = await withPhone(t);
  await page.context().setOffline(true);
  await page.getByText('Offline').waitFor();
  await phone.answer(FLAG, '--format json');
  await phone.shows(FLAG, 'not sent');
  t.is((await show('D02')).fields.status, 'open');

  await page.context().setOffline(false);
  await phone.shows(FLAG, 'saved');
  t.like((await show('D02')).answer, { choice: 'b' });
});

test.serial('an answer outlasts a restart of the server', async (t) => {
  const { phone, page, home, server, show } = await withPhone(t);
  await server.close();
  await phone.answer(FLAG, '--format json');
  await phone.shows(FLAG, 'not sent');
  await listen(t, home, server.port);
  await page.clock.fastForward(30_000);
  await phone.shows(FLAG, 'saved');
  t.like((await show('D02')).answer, { choice: 'b' });
});
