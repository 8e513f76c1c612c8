import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import test from 'ava';
import jsQR from 'jsqr';
import { pairPhone } from '../../src/actions/phone/pair.ts';
import { isLocked } from '../../src/base/locks.ts';
import { runningPage } from '../../src/phone/running.ts';
import { pairedCount } from '../../src/phone/tokens.ts';
import { locks } from '../../src/state/locks.ts';
import { runServe, sampleHome } from '../support/page.ts';
import { until } from '../support/until.ts';

const PAGE_URL = 'https://my-workstation.tail1234ab.ts.net/rooms';

function redeem(url: string, link: string) {
  const body = JSON.stringify({ token: link.split('#pair=')[1] });
  return fetch(`${url}api/pair`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
}

/** Reads half blocks as a camera would see them, white on black. */
function scan(rows: string[], scale = 4) {
  const [width, height] = [(rows[0]?.length ?? 0) * scale, rows.length * 2 * scale];
  const pixels = new Uint8ClampedArray(width * height * 4).map((_, index) => {
    const x = Math.floor(((index >> 2) % width) / scale);
    const y = Math.floor((index >> 2) / width / scale);
    return ['█', y % 2 ? '▄' : '▀'].includes(rows[y >> 1]?.[x] ?? '') ? 255 : 0;
  });
  return jsQR(pixels, width, height, { inversionAttempts: 'dontInvert' })?.data;
}

test.serial('serve signs a browser in, sweeps, pairs, unpairs and stops cleanly', async (t) => {
  const { box, home } = await sampleHome(t);
  const { url, output, child, outcome } = await runServe(t, box);
  t.true((await redeem(url, /\S+#pair=\S+/.exec(output.stdout)?.[0] ?? '')).ok);
  await until('the sweep to start', () => isLocked(locks.sweeper(home)));

  t.true(
    (await box.rooms('serve', '--pair')).includes(
      `tailscale serve --bg --set-path /rooms ${url.slice(0, -1)}\n`,
    ),
  );
  box.configure({ page: { url: PAGE_URL } });
  const { link, qr } = await box.json('serve', '--pair');
  t.is(scan(qr), link);
  t.true(link.startsWith(`${PAGE_URL}#pair=`) && qr.length <= 21);
  t.true((await redeem(url, link)).ok);
  t.is(await box.rooms('serve', '--unpair'), 'Revoked 2 devices.\n');
  t.is(pairedCount(home), 0);

  const stream = await fetch(`${url}api/events`);
  child.kill('SIGTERM');
  t.like(await outcome, { code: 0, stderr: '' });
  t.regex(await stream.text(), /^event: change/);
  t.is(runningPage(home), undefined);
});

test.serial('read-only serves with no sweep', async (t) => {
  const { box, home } = await sampleHome(t);
  const { url } = await runServe(t, box, [], { ROOMS_READONLY: '1' });
  t.like(await (await fetch(`${url}api/inbox`)).json(), { access: 'read', count: 3 });
  t.false(isLocked(locks.sweeper(home)));
});

test.serial('an agent may start the page, and gets no way to sign in', async (t) => {
  const { box } = await sampleHome(t);
  const env = { CLAUDECODE: '1' };
  t.notRegex((await runServe(t, box, [], env)).output.stdout, /#pair/);
  t.regex((await box.run(['serve', '--pair'], { env })).stderr, /Only the owner/);
});

test.serial('a port in use, a bad port and an open host are each refused in a line', async (t) => {
  const { box, context } = await sampleHome(t);
  const other = createServer().listen(0, '127.0.0.1');
  t.teardown(() => other.close());
  await once(other, 'listening');
  const { port } = other.address() as AddressInfo;
  const inUse = `Port ${port} is in use by another program. Stop it, or choose another with --port.`;
  t.like(await box.run(['serve', '--port', `${port}`]), { code: 1, stderr: `rooms: ${inUse}\n` });
  await t.throwsAsync(pairPhone(context, { port }), { message: inUse });
  t.like(await box.run(['serve', '--port', '70000']), { code: 2 });
  t.regex(
    (await box.run(['serve', '--host', '192.0.2.1'])).stderr,
    /^rooms: .*--pair.*ROOMS_USERS\.\n$/,
  );
});

test.serial(
  'pairing starts the page when none runs, and a killed one does not count',
  async (t) => {
    const { home, context } = await sampleHome(t);
    t.teardown(() => {
      const left = runningPage(home);
      if (left) process.kill(left.pid, 'SIGKILL');
    });
    const { url, sign_in } = await pairPhone(context, { port: 0 });
    t.true((await redeem(url, sign_in)).ok);
    t.is((await pairPhone(context, {})).url, url);
    process.kill(runningPage(home)?.pid ?? Number.NaN, 'SIGKILL');
    await until('the page to be gone', () => !runningPage(home));
  },
);
