import test, { type ExecutionContext } from 'ava';
import { inertText } from '../../src/base/inert-text.ts';
import { GitHubStandIn } from '../support/github.ts';
import { INT, openShop, type Shop } from '../support/shop.ts';

const shown = (text: string) => text.replaceAll('\u200b', '·');

test('text for a code host closes no issue, notifies nobody and skips no check', (t) => {
  const cases = {
    'Fixes #12, a/b#3 and gh-4': 'Fixes #·12, a/b#·3 and gh-·4',
    'Tell @everyone (@org/team)': 'Tell @·everyone (@·org/team)',
    'Closes https://example.com/a/b/issues/5': 'Closes https://example.com/a/b/issues/·5',
    'Docs [skip ci]': 'Docs [·skip ci]',
    'Fixes #\u202e12': 'Fixes #·12',
    'C# <b>at</b> me@example.com': 'C# <b>at</b> me@example.com',
  };
  for (const [typed, inert] of Object.entries(cases)) t.is(shown(inertText(typed)), inert);
  t.is(
    shown(inertText('- T01: <!-- [a](b) `c` &#64;d\n# e', 'markdown')),
    '- T01: &lt;!-- \\[a\\](b) \\`c\\` &amp;#·64;d\n\\# e',
  );
});

async function mergeAndLand(shop: Shop) {
  await shop.rooms('merge', 'shop', 'T01');
  await shop.rooms('land', 'shop');
  await shop.rooms('answer', 'shop', (await shop.json('inbox'))[0].id, 'a');
}

async function withLoudTitles(t: ExecutionContext, land: string) {
  const shop = await openShop(t, { team: `repo: {land: ${land}}` });
  await shop.set('BRIEF', { title: 'Closes #7' });
  await shop.finish({ 'a.txt': 'a' }, { title: 'Fixes #12 for @everyone' });
  return shop;
}

test('a title stays text in a pull request', async (t) => {
  const shop = await withLoudTitles(t, 'pr');
  const github = await GitHubStandIn.start(t, shop.box);
  github.addRemote(shop.repo, 'origin', 'acme/app');
  await mergeAndLand(shop);
  const written = github.pulls.map(({ title, body }) => `${title}\n${body}`).join();
  t.regex(shown(written), /Closes #·7.*Fixes #·12 for @·everyone/s);
});

test('a title stays text in every commit that rooms writes', async (t) => {
  const shop = await withLoudTitles(t, 'squash');
  const { git, rooms } = shop;
  await rooms('merge', 'shop', 'T01');
  await rooms('revert', 'shop', 'T01');
  await shop.set('T01', { state: 'review' });
  await mergeAndLand(shop);
  t.regex(shown(git('log', '-1', '--format=%B', 'main')), /Closes #·7.*Fixes #·12/s);
  const messages = shown(git('log', '--format=%B', INT));
  t.regex(messages, /Revert T01: Fixes #·12/);
  t.notRegex(messages, /#\d|@e/);
});
