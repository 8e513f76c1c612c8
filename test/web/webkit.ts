// Walks the page's main flow in WebKit, the engine of Safari. It is not part of `npm test`:
//
//   sudo apt-get install webkit2gtk-driver xvfb
//   xvfb-run -a npx tsx test/web/webkit.ts [screenshot.png]
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import type { ExecutionContext } from 'ava';
import { pairingLink } from '../../src/actions/phone/pair.ts';
import { issueToken } from '../../src/phone/tokens.ts';
import { withJobs } from '../support/jobs.ts';
import { listen } from '../support/page.ts';
import { until } from '../support/until.ts';

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** The few WebDriver commands that the flow needs. */
async function openWebKit(t: ExecutionContext, userHome: string) {
  const port = await freePort();
  const { PATH, DISPLAY, XAUTHORITY } = process.env;
  const driver = spawn('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], {
    env: { PATH, DISPLAY, XAUTHORITY, HOME: userHome, WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
    stdio: 'ignore',
  });
  await once(driver, 'spawn');
  t.teardown(() => void driver.kill());
  async function call(method: string, path: string, body?: object) {
    const url = `http://127.0.0.1:${port}${path}`;
    const reply = await fetch(url, { method, body: body && JSON.stringify(body) });
    const { value } = await reply.json();
    assert(reply.ok, `${path}: ${value?.error} ${value?.message}`);
    return value;
  }
  await until('the driver', () => call('GET', '/status').catch(() => undefined));
  const { sessionId, capabilities } = await call('POST', '/session', { capabilities: {} });
  const session = `/session/${sessionId}`;
  t.teardown(() => call('DELETE', session));
  const post = (path: string, body = {}) => call('POST', session + path, body);

  /** Waits for an element with this text or label, and for the page to take taps. */
  async function find(name: string): Promise<string> {
    const value = `//body[not(contains(@class,"shielded"))]//*[@aria-label="${name}" or text()[contains(.,"${name}")]]`;
    const found = await until(
      name,
      async () => (await post('/elements', { using: 'xpath', value }))[0],
    );
    return `/element/${Object.values(found)[0]}`;
  }
  return {
    version: capabilities.browserVersion as string,
    find,
    open: (url: string) => post('/url', { url }),
    reload: () => post('/refresh'),
    tap: async (name: string) => post(`${await find(name)}/click`),
    type: async (name: string, text: string) => post(`${await find(name)}/value`, { text }),
    screenshot: async () => Buffer.from(await call('GET', `${session}/screenshot`), 'base64'),
  };
}

async function walk(t: ExecutionContext): Promise<string> {
  const { box, home, repo, rooms, json, commit, worktree, handIn, advance } = await withJobs(t);
  await rooms('new shop Shop --no-repo');
  await rooms('do First');
  const { url } = await listen(t, home);
  const page = await openWebKit(t, box.user);
  await page.open(pairingLink(url, issueToken(home, new Date())));
  await page.find('This device is paired.');

  await rooms("ask shop 'Which format?' -o CSV -o JSON --door one");
  await page.tap('Add a note');
  await page.type('A note to go with your answer', 'It nests');
  await page.reload();
  await page.tap('CSV');
  await page.tap('Undo');
  await page.tap('JSON');
  await page.find('saved');
  const { choice, note } = (await json('show shop D01')).answer;
  assert.deepEqual({ choice, note }, { choice: 'b', note: 'It nests' });

  await page.open(`${url}#room/shop/messages`);
  await page.type('Message the lead', 'Good work');
  await page.tap('Send');
  await page.find('· saved');

  await page.open(`${url}#rooms`);
  await page.tap('New job');
  await page.type('What to do', 'Greet');
  await page.tap('Send');
  await page.find('Started.');
  commit(worktree('greet'), 'hello.txt', 'Hello there\n');
  await handIn('greet');
  await advance('greet');
  await page.tap('Inbox');
  await page.tap('Read the diff');
  await page.find('+Hello there');
  const [picture] = process.argv.slice(2);
  if (picture) writeFileSync(picture, await page.screenshot());
  await page.tap('Merge it now');
  await page.find('Landed on main');
  assert.equal(box.git(repo, 'show', 'main:hello.txt'), 'Hello there');
  return page.version;
}

const teardowns: (() => unknown)[] = [];
try {
  const t = { teardown: (step) => void teardowns.push(step) } as ExecutionContext;
  console.log(`The main flow works in WebKitGTK ${await walk(t)}.`);
} finally {
  for (const step of teardowns.reverse()) await step();
}
