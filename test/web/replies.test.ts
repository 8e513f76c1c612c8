import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { diffOf } from '../../src/workspace/diff.ts';
import { type Markup, markupOf } from '../../web/api/markup.ts';
import { diffReply, documentReply } from '../../web/api/replies.ts';
import { Sandbox } from '../support/sandbox.ts';

const spelled = (nodes: Markup[]): string =>
  nodes
    .map((node) => (typeof node === 'string' ? node : `[${node.tag} ${spelled(node.children)}]`))
    .join('');

test('markdown keeps its shape, and loses whatever could load or run', (t) => {
  const cases = {
    'a **b** `c<d` & e\nf': '[p a [strong b] [code c<d] & e[br ]f]',
    '- [x] done\n- [ ] not': '[ul [div ☑ done][div ☐ not]]',
    '<img src=x onerror=go()>': '<img src=x onerror=go()>',
    '[here](javascript:go()) ![a](x.png)': '[p here (javascript:go()) ![a](x.png)]',
    '| a |\n|---|\n| b |': '[table [tr [th a]][tr [td b]]]',
  };
  for (const [markdown, expected] of Object.entries(cases))
    t.is(spelled(markupOf(markdown)), expected);
});

test('markdown that would be slow to parse is shown as it is', (t) => {
  const markdown = '_a*'.repeat(5000);
  t.deepEqual(markupOf(markdown), [{ tag: 'pre', children: [markdown] }]);
});

test('each file of a diff gets its own hunks', async (t) => {
  const box = new Sandbox(t);
  const repo = box.repo();
  const commit = () => {
    box.git(repo, 'add', '.');
    box.git(repo, 'commit', '-m', 'Change');
  };
  box.write(join(repo, 'a-link'), 'was a file\n');
  commit();
  rmSync(join(repo, 'a-link'));
  symlinkSync('elsewhere', join(repo, 'a-link'));
  box.write(join(repo, 'b.bin'), Buffer.of(0, 1));
  box.write(join(repo, 'c long.txt'), 'a line\n'.repeat(20_000));
  box.write(join(repo, 'd 名.txt'), 'diff --git a/x b/x\n');
  commit();

  const diff = await diffOf(repo, ['HEAD^', 'HEAD']);
  const { files, truncated } = diffReply({ ...diff, title: '', uncommitted: [], unverified: [] });
  t.regex(files[0]?.patch ?? '', /-was a file.*120000.*\+elsewhere/s);
  t.like(files.slice(1), [
    { binary: true, patch: '' },
    { added: 20_000, patch: '' },
    { path: 'd 名.txt', patch: '@@ -0,0 +1 @@\n+diff --git a/x b/x' },
  ]);
  t.true(truncated);
});

test("a record's page leaves out a result that is only its labels", (t) => {
  const shown = (Result: string) =>
    spelled(documentReply({ title: 'T', sections: { Result } } as never).body);
  t.is(shown('Done:\nArtifacts:\nUnverified:\nNext:'), '');
  t.regex(shown('Done: It works\nNext:'), /Result.*It works/);
});
