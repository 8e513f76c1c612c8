// The page while the home changes, its rooms, and the ways to it.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import test, { type ExecutionContext } from 'ava';
import { answerCard } from '../../../src/actions/cards/answer.ts';
import { ask } from '../../../src/actions/cards/ask.ts';
import { setFields } from '../../../src/actions/rooms/set.ts';
import { changeRoom } from '../../../src/change/change.ts';
import { Mailbox } from '../../../src/messages/mailbox.ts';
import { issueToken } from '../../../src/phone/tokens.ts';
import { listen, sampleHome } from '../../support/page.ts';
import { closeBrowser, FLAG, Phone, withPhone } from '../../support/phone.ts';

test.after.always(closeBrowser);

const TOO_SMALL = `[...document.querySelectorAll('a, button, summary, textarea')]
  .filter((it) => Math.min(it.offsetWidth, it.offsetHeight) < 44).map((it) => it.outerHTML)`;

test.serial('news neither loses a half-typed note nor moves a button', async (t) => {
  const { phone, page, context } = await withPhone(t);
  const box = phone.card('feel slow').getByRole('textbox');
  await box.pressSequentially('The ones by');
  const places = () =>
    Promise.all([box, phone.button('Sort orders', 'Unsorted')].map((it) => it.boundingBox()));
  const before = await places();

  await ask(context, {
    room: 'export',
    question: 'Ship today?',
    premise: true,
    urgent: 'a deadline',
  });
  await answerCard(context, { room: 'export', id: 'D02', choice: 'a' });
  await setFields(context, {
    room: 'export',
    id: 'A01',
    fields: { title: 'A longer title. '.repeat(9) },
  });
  await phone.card('Ship today?').waitFor();
  await phone.shows(FLAG, 'Settled elsewhere');
  await phone.shows('staging token', 'This card has changed');
  t.deepEqual(await places(), before);
  await page.keyboard.type(' SKU');
  t.is(await box.inputValue(), 'The ones by SKU');

  await page.getByRole('button', { name: /\d new/ }).tap();
  await phone.card(FLAG).waitFor({ state: 'detached' });
  t.is(await page.locator('.card:not(.alarm) h2').first().textContent(), 'Ship today?');
  await page.reload();
  t.is(await box.inputValue(), 'The ones by SKU');
});

test.serial('a room shows its plan and its threads, takes a message, and pauses', async (t) => {
  const { page, home, context, show, phone } = await withPhone(t, {
    viewport: { width: 320, height: 568 },
  });
  await changeRoom(context, 'export', (change) => {
    change.announce({ from: 'scout', to: 'all', kind: 'join', text: 'scout joined.' });
    const { id } = change.announce({
      from: 'scout',
      to: 'lead',
      kind: 'question',
      text: 'Gzip too?',
    });
    change.announce({ from: 'scout', to: 'all', kind: 'leave', text: 'scout left.' });
    change.announce({ from: 'lead', to: 'all', kind: 'answer', text: 'Not now.', re: id });
  });
  const fitsAThumb = async () => {
    t.deepEqual(await page.evaluate(TOO_SMALL), []);
    t.is(await page.locator('main').evaluate((main) => main.scrollWidth), 320);
  };
  await fitsAThumb();
  await page.getByRole('link', { name: 'Rooms' }).tap();
  await page.getByRole('link', { name: 'JSON export' }).tap();
  await page.getByText('The survey is in.').waitFor();
  await page.getByText('T02 · todo · held by D02').waitFor();
  await fitsAThumb();
  await page.getByRole('link', { name: 'T01' }).tap();
  await page.getByRole('heading', { name: 'Acceptance' }).waitFor();
  await page.goBack();

  await page.getByRole('link', { name: 'Messages' }).tap();
  await page.getByText('Not now.').waitFor();
  const threads = await page.locator('.thread').allTextContents();
  t.regex(threads.join('|'), /^scout joined[^|]*\|scout left[^|]*\|[^|]*Gzip too\?[^|]*Not now\./);
  await page.getByLabel('Message the lead').fill('Good work');
  await page.getByRole('button', { name: 'Send' }).tap();
  await page.getByText('· saved').waitFor();
  await fitsAThumb();
  t.like(new Mailbox(home, 'export', 'lead').unread().at(-1), { from: 'owner', text: 'Good work' });

  await page.getByRole('button', { name: 'Pause' }).tap();
  await page.getByRole('button', { name: 'Resume' }).waitFor();
  t.truthy((await show('BRIEF')).fields.paused);
  await page.getByRole('button', { name: 'Resume' }).tap();
  await page.getByRole('button', { name: 'Pause' }).waitFor();
  t.deepEqual(phone.faults, []);
});

/** Strips `/rooms` and adds headers, as `tailscale serve --set-path /rooms` does. */
async function proxyTo(t: ExecutionContext, port: number, added: Record<string, string>) {
  const proxy = createServer((asked, reply) => {
    const [, path] = /^\/rooms(\/.*|)$/.exec(asked.url ?? '') ?? [];
    if (path === undefined) return void reply.writeHead(404).end();
    const headers = { ...asked.headers, 'x-forwarded-for': '100.64.0.2', ...added };
    const onward = request({
      host: '127.0.0.1',
      port,
      path: path || '/',
      method: asked.method,
      headers,
    });
    onward.on('response', (answer) =>
      answer.pipe(reply.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    asked.pipe(onward.on('error', () => reply.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/rooms`;
}

for (const ending of ['', '/']) {
  test.serial(
    `it works behind a proxy at /rooms${ending}, and asks for nothing else`,
    async (t) => {
      const { home, context, show } = await sampleHome(t, { ROOMS_USERS: 'owner@example.com' });
      const { port } = await listen(t, home);
      const url = await proxyTo(t, port, { 'tailscale-user-login': 'owner@example.com' });
      const phone = await Phone.open(t, `${url}${ending}#card/search/A01`);
      await phone.card('feel slow').and(phone.page.locator(':focus')).waitFor();
      await ask(context, { room: 'export', question: 'Still live?', premise: true });
      await phone.answer('Still live?', 'Yes');
      await phone.shows('Still live?', 'saved');
      t.like((await show('P02')).answer, { choice: 'a' });

      const devtools = await phone.page.context().newCDPSession(phone.page);
      t.like(await devtools.send('Page.getAppManifest'), {
        errors: [],
        manifest: { startUrl: `${url}/` },
      });
      t.deepEqual(
        phone.requested.filter((address) => !address.startsWith(url)),
        [],
      );
      t.deepEqual(phone.faults, []);
    },
  );
}

test.serial('a stranger is told how to get in, and a link lets one device in', async (t) => {
  const { home } = await sampleHome(t);
  const url = await proxyTo(t, (await listen(t, home)).port, {});
  const link = `${url}#pair=${issueToken(home, new Date())}`;
  const phone = await Phone.open(t, url);
  await phone.page.getByText('rooms serve --pair').waitFor();
  await phone.page.goto(link);
  await phone.card(FLAG).waitFor();
  t.is(phone.page.url(), url);
  t.is(await phone.page.evaluate('document.cookie'), '');

  const { page } = await Phone.open(t, url);
  await page.getByLabel('Pairing link').fill(link);
  await page.keyboard.press('Enter');
  await page.getByText('That link is used or too old').waitFor();
});
