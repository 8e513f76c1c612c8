import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'ava';
import { commandNames } from '../bin/commands/table.ts';
import { installRoot } from '../src/base/install.ts';

const manual = readdirSync(join(installRoot, 'docs')).filter((name) => name.endsWith('.md'));
const PAGES = ['README.md', 'CONTRIBUTING.md', ...manual.map((name) => `docs/${name}`)];
const read = (page) => readFileSync(join(installRoot, page), 'utf8');

const anchorsIn = (page) =>
  [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every link in the manual leads somewhere', (t) => {
  for (const page of PAGES) {
    for (const [link, file, anchor] of read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      t.true(existsSync(join(installRoot, target)), `${page}: ${link}`);
      if (anchor) t.true(anchorsIn(target).includes(anchor), `${page}: ${link}`);
    }
  }
});

test('the README lists every page', (t) => {
  t.deepEqual(
    manual.filter((name) => !read('README.md').includes(`docs/${name}`)),
    [],
  );
});

test('every command that the manual names exists', (t) => {
  const named = PAGES.flatMap((page) =>
    [...read(page).matchAll(/`rooms ([a-z]+)\b/g)].map(([, name]) => name),
  );
  t.deepEqual(
    named.filter((name) => ![...commandNames(), 'hook', 'remote'].includes(name)),
    [],
  );
});
