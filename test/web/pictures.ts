// Makes docs/phone.png from the real page, and the PNG icon from its SVG:
//
//   npx tsx test/web/pictures.ts
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { ask } from '../../src/actions/cards/ask.ts';
import { addItem } from '../../src/actions/items/add.ts';
import { proposeLanding } from '../../src/actions/merging/land.ts';
import { mergeItems } from '../../src/actions/merging/merge.ts';
import { newRoom } from '../../src/actions/rooms/new.ts';
import { installRoot } from '../../src/base/install.ts';
import { changeRoom } from '../../src/change/change.ts';
import type { Context } from '../../src/change/context.ts';
import { Mailbox } from '../../src/messages/mailbox.ts';
import type { Draft } from '../../src/messages/message.ts';
import { setResult } from '../../src/room/item-sections.ts';
import { listen } from '../support/page.ts';
import { browser, closeBrowser, FLAG, Phone } from '../support/phone.ts';
import { openShop, type Shop } from '../support/shop.ts';

const SORT = 'Sort orders by date?';
const TOTAL = (sum: string) => `export function total(cart) {\n  return ${sum};\n}\n`;

const TALK: Draft[] = [
  { from: 'lead', to: 'all', kind: 'decision', text: 'Amounts are whole cents everywhere.' },
  { from: 't01', to: 'lead', kind: 'question', text: 'Do refunds belong in the report?' },
  { from: 'lead', to: 't01', kind: 'answer', text: 'Yes, with a negative `amount`.', re: 2 },
  { from: 'reviewer', to: 'all', kind: 'warning', text: 'The largest shop has 2 million orders.' },
  { from: 'owner', to: 'lead', kind: 'status', text: 'Then stream it. Memory matters most.' },
  { from: 'lead', to: 'owner', kind: 'answer', text: 'Will do. T01 now writes row by row.', re: 5 },
];

async function raiseCards(context: Context) {
  const room = 'export';
  await newRoom(context, { name: room, title: 'JSON export', repos: [] });
  await addItem(context, { room, title: 'Write JSON lines' });
  await ask(context, {
    room,
    question: 'Does the export stay one file?',
    premise: true,
    urgent: 'yes',
  });
  await ask(context, {
    room,
    question: FLAG,
    options: ['--json', '--format json'],
    door: 'one',
    pick: 'a',
    pickReason: 'it matches the other commands',
    why: 'Scripts will depend on the name.',
    blocks: ['T01'],
  });
  await ask(context, {
    room,
    question: SORT,
    options: ['Oldest first', 'Unsorted'],
    default: 'a',
    due: 42,
  });
}

async function proposeToLand({ context, finish, set, rooms }: Shop) {
  const files = { 'src/total.js': TOTAL('Math.round(cart.net * cart.tax)') };
  const { id } = await finish(files, { title: 'Round once, at the end' });
  await changeRoom(context, 'shop', async (change) => {
    const item = await change.item(id);
    setResult(item.doc, 'Done', 'Totals are whole cents.');
    setResult(item.doc, 'Unverified', 'carts in yen');
    change.save(item);
  });
  await rooms('review', 'shop', id, '--accept');
  await set('BRIEF', { title: 'Cart totals' });
  await mergeItems(context, { room: 'shop', ids: [id] });
  const summary = 'Totals are rounded once, so a cart matches its invoice.';
  await proposeLanding(context, { room: 'shop', summary });
}

async function photograph(t: ExecutionContext): Promise<Buffer[]> {
  const shop = await openShop(t, {
    team: 'repo:\n  gate: node --check src/total.js\n',
    files: { 'src/total.js': TOTAL('cart.net * cart.tax') },
  });
  const { home } = shop.context;
  await raiseCards(shop.context);
  await proposeToLand(shop);
  await newRoom(shop.context, { name: 'reports', title: 'Order reports', repos: [] });
  await changeRoom(shop.context, 'reports', (change) =>
    TALK.map((draft) => change.announce(draft)),
  );
  const { url } = await listen(t, home);
  const phone = await Phone.paired(t, home, url, { deviceScaleFactor: 2, reducedMotion: 'reduce' });
  const { page } = phone;
  const shoot = () => page.screenshot({ animations: 'disabled' });

  await phone.answer('one file', 'Yes');
  await phone.shows('one file', 'saved');
  const mailbox = new Mailbox(home, 'export', 'lead');
  await mailbox.take();
  await mailbox.confirm();
  await phone.shows('one file', 'lead read');
  const inbox = await shoot();

  await page.emulateMedia({ colorScheme: 'dark' });
  await phone.card('Land').getByText('Read the diff').tap();
  await phone.shows('Land', 'Math.round');
  await phone.card('Land').evaluate((card) => card.scrollIntoView());
  const landing = await shoot();

  await page.emulateMedia({ colorScheme: 'light' });
  await page.goto(`${url}#room/reports/messages`);
  await page.getByText('Then stream it').waitFor();
  return [inbox, landing, await shoot()];
}

async function draw(file: string, width: number, height: number, html: string) {
  const page = await (await browser()).newPage({ viewport: { width, height } });
  await page.setContent(
    `<body style="margin:0;display:flex;justify-content:space-between">${html}`,
  );
  await page.screenshot({ path: join(installRoot, file), omitBackground: true });
}

const teardowns: (() => unknown)[] = [];
try {
  const shots = await photograph({
    teardown: (step) => void teardowns.push(step),
  } as ExecutionContext);
  const frame = 'width:520px;border:10px solid #2b2b35;border-radius:48px';
  const framed = shots.map(
    (shot) => `<img style="${frame}" src="data:image/png;base64,${shot.toString('base64')}">`,
  );
  await draw('docs/phone.png', 1700, 1146, framed.join(''));
  await draw(
    'web/static/icon.png',
    512,
    512,
    readFileSync(join(installRoot, 'web/static/icon.svg'), 'utf8'),
  );
} finally {
  for (const step of teardowns.reverse()) await step();
  await closeBrowser();
}
