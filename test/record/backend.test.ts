// The contract that any backend must pass. Add yours to BACKENDS to check it.
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import test from 'ava';
import { inProcess } from '../support/in-process.ts';
import { Sandbox } from '../support/sandbox.ts';
import { until } from '../support/until.ts';

const BACKENDS = {
  files: undefined,
  'single file': fileURLToPath(new URL('../support/single-file-backend.js', import.meta.url)),
};

function open(t, module) {
  const box = new Sandbox(t);
  mkdirSync(box.home);
  if (module) box.env.CLAUDE_ROOMS_BACKEND = module;
  return inProcess(t, box);
}

for (const [name, module] of Object.entries(BACKENDS)) {
  test(`${name}: gives back the bytes that were written`, async (t) => {
    const { storageBackend: backend } = (await open(t, module)).home;
    const bytes = Buffer.from([0xff, 0xfe, 0, 13, 10, 200]);
    t.is(await backend.read('shop/BRIEF.md', 100), undefined);
    await backend.write('shop/BRIEF.md', Buffer.from('a longer, earlier text'));
    await backend.write('shop/BRIEF.md', bytes);
    t.deepEqual(Buffer.from(await backend.read('shop/BRIEF.md', 100)), bytes);
    t.true((await backend.read('shop/BRIEF.md', 3)).length > 3, 'too much can be noticed');
  });

  test(`${name}: lists one level, files apart from folders`, async (t) => {
    const { storageBackend: backend } = (await open(t, module)).home;
    await backend.write('shop/BRIEF.md', Buffer.from('a'));
    await backend.write('shop/items/T01-検索.md', Buffer.from('b'));
    t.deepEqual((await backend.list('')).folders, ['shop']);
    t.deepEqual(await backend.list('shop'), { files: ['BRIEF.md'], folders: ['items'] });
    t.deepEqual(await backend.list('shop/items'), { files: ['T01-検索.md'], folders: [] });
    t.deepEqual(await backend.list('nowhere'), { files: [], folders: [] });
  });

  test(`${name}: reports new and changed files`, async (t) => {
    const { storageBackend: backend } = (await open(t, module)).home;
    const path = 'shop/items/T01-a.md';
    let changes = [];
    t.teardown(backend.watch((changed) => changes.push(changed)));
    for (const text of ['new', 'changed']) {
      changes = [];
      await backend.write(path, Buffer.from(text));
      t.true(await until(text, () => changes.some((changed) => path.startsWith(changed))));
    }
  });

  test(`${name}: carries a room from new to closed`, async (t) => {
    const { box, rooms, status } = await open(t, module);
    await box.rooms('new', 'shop', 'Shop', '--no-repo');
    await rooms('add shop Build --acc works --in README.md');
    await rooms('ask shop Go? --premise --blocks T01');
    t.like(await status('shop'), { status: 'needs_you', cards: ['P01'], held: ['T01'] });
    await rooms('answer shop P01 a');
    await rooms("done shop T01 --tick all --done built --next 'none (last)'");
    await rooms('close shop shipped');
    t.is((await status('shop')).status, 'done');
    t.is(existsSync(join(box.home, 'shop/BRIEF.md')), module === undefined);
  });
}

test('a module that is no backend is named, with what it lacks', async (t) => {
  const box = new Sandbox(t);
  const module = box.write(join(box.root, 'half.mjs'), 'export default { list() {}, read() {} }');
  const { code, stderr } = await box.run(['status'], { env: { CLAUDE_ROOMS_BACKEND: module } });
  t.is(code, 1);
  t.regex(stderr, /half\.mjs.*no write, watch.*CLAUDE_ROOMS_BACKEND/);
});
