import { lstatSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import test from 'ava';
import { identify } from '../../src/change/identify.ts';
import { isPaired, issueToken, redeemToken } from '../../src/phone/tokens.ts';
import { readMember, saveMember } from '../../src/sessions/member.ts';
import { homeFindings } from '../../src/setup/home-findings.ts';
import { bindingFile } from '../../src/state/files/conversations.ts';
import { memberFile } from '../../src/state/files/members.ts';
import { deviceFile } from '../../src/state/files/phone.ts';
import { approvalFile, teamInForceFile } from '../../src/state/files/project.ts';
import { damagedFiles, FILE_KINDS } from '../../src/state/kinds.ts';
import { openShop } from '../support/shop.ts';
import { releasedHome, richHome } from './rich-home.ts';

const UNCHECKED = /^(locks|exclusive)\/|^rooms\/[^/]+\/scratch\/|\.log$/;

/** Found on disk rather than through the table, so that a kind which the table lacks is noticed. */
function filesIn(state: string) {
  return readdirSync(state, { recursive: true, encoding: 'utf8' })
    .filter((name) => !UNCHECKED.test(name) && lstatSync(join(state, name)).isFile())
    .map((name) => join(state, name));
}

async function withContent(file: string, content: string, check: () => unknown) {
  const intact = readFileSync(file);
  writeFileSync(file, content);
  await check();
  writeFileSync(file, intact);
}

test('the rich home has a file of every kind, and none is damaged', async (t) => {
  const { home } = await richHome(t);
  const missing = FILE_KINDS.filter(({ all }) => all(home).length === 0);
  t.deepEqual(
    missing.map(({ pattern }) => pattern),
    [],
  );
  t.deepEqual(damagedFiles(home), []);
});

test('{} in any one state file is named by doctor and hides no room', async (t) => {
  const { home, json } = await richHome(t);
  async function listings(ignoring: string) {
    const members: { room: string; member: string }[] = await json('ls');
    const records: { room: string; id: string }[] = await json('inbox');
    return {
      rooms: (await json('status --all')).map(({ room }: { room: string }) => room),
      members: members
        .map(({ room, member }) => `rooms/${room}/sessions/${member}.json`)
        .filter((file) => file !== ignoring),
      cards: records
        .map(({ room, id }) => `${room} ${id}`)
        .filter((card) => !/ Q\d/.test(card))
        .sort(),
    };
  }
  const intact = await listings('');
  t.true(intact.rooms.length > 5 && intact.members.length > 5 && intact.cards.length > 5);

  for (const file of [...filesIn(home.state), ...approvalFile.all(home).map(({ path }) => path)]) {
    const name = relative(home.state, file);
    await withContent(file, '{}', async () => {
      const faults = (await homeFindings(home)).filter((it) => it.subject === 'state' && !it.ok);
      t.true(
        faults.some(({ text, fix }) => text.startsWith(`${file} is damaged`) && fix),
        name,
      );
      const members = intact.members.filter((member) => member !== name);
      t.deepEqual(await listings(name), { ...intact, members }, name);
    });
  }
});

test('no kind of file accepts other junk', async (t) => {
  const { home } = await richHome(t);
  for (const { all, pattern } of FILE_KINDS) {
    for (const file of all(home).slice(0, 1)) {
      for (const junk of ['{}\n', '[]', 'null', '{"room":', '\0\0\0', '{"room":[]}']) {
        await withContent(file.path, junk, () => t.truthy(file.damage(), `${pattern}: ${junk}`));
      }
    }
  }
});

test('the doctor command names a damaged file, and a folder in the place of one', async (t) => {
  const { box, home } = await releasedHome(t);
  const spend = box.write(join(home.state, 'rooms/shop/spend.json'), '{}');
  const lead = memberFile(home, 'shop', 'lead');
  lead.remove();
  box.write(join(lead.path, 'inside'), '');
  const { code, stdout } = await box.run(['doctor']);
  t.is(code, 1);
  t.true(stdout.includes(`${spend} is damaged: total is missing`), stdout);
  t.true(stdout.includes(`${lead.path} is damaged: it is a folder`), stdout);
  t.regex((await box.run(['status'])).stdout, /shop/);
});

test('a worker whose files are damaged does not become an outside agent or the lead', async (t) => {
  const { home } = await releasedHome(t);
  const { launch, conversation } = readMember(home, 'shop', 't02') ?? {};
  const seed = { ROOMS_ROOM: 'shop', ROOMS_MEMBER: 't02', ROOMS_LAUNCH: launch?.id };
  const session = { CLAUDE_CODE_SESSION_ID: conversation?.id };
  const identifyWith = (env: object) => identify({ ...home, env: { ...home.env, ...env } });
  const isRefused = (env: object) => t.throwsAsync(identifyWith(env), { message: /is damaged/ });
  const leads = readFileSync(memberFile(home, 'shop', 'lead').path, 'utf8');

  for (const env of [seed, session, { ...seed, ...session }]) {
    t.like(await identifyWith(env), { kind: 'member', member: 't02' });
    for (const junk of ['{}', '', leads]) {
      await withContent(memberFile(home, 'shop', 't02').path, junk, () => isRefused(env));
    }
  }
  await withContent(bindingFile(home, conversation?.id ?? '').path, '{}', () => isRefused(session));
});

test('a damaged approval approves nothing, and a damaged mark still guards the gate', async (t) => {
  const shop = await openShop(t, { team: 'repo: {gate: "true"}' });
  const { home } = shop.context;
  await shop.finish({ 'a.txt': 'a' });
  for (const { path } of approvalFile.all(home)) writeFileSync(path, '{}');
  await t.throwsAsync(shop.finish({ 'b.txt': 'b' }), { message: /not approved/ });

  for (const { path } of teamInForceFile.all(home)) writeFileSync(path, '{}');
  shop.box.write(shop.teamFile, 'repo: {}');
  await t.throwsAsync(shop.finish({ 'c.txt': 'c' }), { message: /not approved/ });
});

test('a damaged device file lets nobody in', async (t) => {
  const { home } = await releasedHome(t);
  const secret = redeemToken(home, issueToken(home, new Date()), new Date()) ?? '';
  t.true(isPaired(home, secret));
  for (const { path } of deviceFile.all(home)) writeFileSync(path, '{}');
  t.false(isPaired(home, secret));
});

test('unknown fields survive a rewrite, and the old name of a field is read', async (t) => {
  const { home } = await releasedHome(t);
  const { path } = memberFile(home, 'shop', 't02');
  const stored = () => JSON.parse(readFileSync(path, 'utf8'));
  const additions = { later: 1, choices: { later: 2 } };
  writeFileSync(path, JSON.stringify({ ...stored(), ...additions, mourned: 'one' }));
  const member = readMember(home, 'shop', 't02');
  if (member) await saveMember(home, { ...member, continued: 1 });
  t.like(stored(), { ...additions, continued: 1, exitReportedFor: 'one' });
});

test('a key cannot lead out of its folder', async (t) => {
  const { home } = await releasedHome(t);
  for (const id of ['..', '../rooms', 'a/b']) {
    t.throws(() => bindingFile(home, id), { message: /cannot name a file/ });
  }
});
