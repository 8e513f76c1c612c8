import { join } from 'node:path';
import test from 'ava';
import { inertText } from '../../src/base/inert-text.ts';
import { INT, openShop } from '../support/shop.ts';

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

test('a title stays text in a pull request, and in every commit that rooms writes', async (t) => {
  const shop = await openShop(t, { team: 'repo: {land: pr}' });
  const { box, git, rooms } = shop;
  const remote = box.folder('remote');
  box.git(remote, 'init', '--bare');
  git('remote', 'add', 'origin', remote);
  const gh = `#!/bin/sh\n[ "$2" = create ] || exit 0\n{ echo "$@"; cat; } > ../gh.log\necho https://example.com/pull/1`;
  box.write(join(box.root, 'bin/gh'), gh, 0o755);
  process.env.PATH = `${box.root}/bin:${process.env.PATH}`;
  async function land() {
    await rooms('land', 'shop');
    await rooms('answer', 'shop', (await shop.json('inbox'))[0].id, 'a');
  }

  await shop.set('BRIEF', { title: 'Closes #7' });
  await shop.finish({ 'a.txt': 'a' }, { title: 'Fixes #12 for @everyone' });
  await rooms('merge', 'shop', 'T01');
  await rooms('revert', 'shop', 'T01');
  await shop.set('T01', { state: 'review' });
  await rooms('merge', 'shop', 'T01');
  await land();
  t.regex(shown(shop.read(box.root, 'gh.log')), /Closes #·7.*Fixes #·12 for @·everyone/s);

  await shop.useTeam('repo: {land: squash}');
  await shop.finish({ 'b.txt': 'b' }, { title: 'Fixes #13' });
  await rooms('merge', 'shop', 'T02');
  await land();
  t.regex(shown(git('log', '-1', '--format=%B', 'main')), /Closes #·7.*Fixes #·13/s);
  const messages = shown(git('log', '--format=%B', INT));
  t.regex(messages, /Revert T01: Fixes #·12/);
  t.notRegex(messages, /#\d|@e/);
});
