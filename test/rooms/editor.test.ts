import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import test from 'ava';
import { beginEdit } from '../../src/actions/rooms/editor.ts';
import { withSamples } from '../support/in-process.ts';

async function editing(t, section) {
  const world = await withSamples(t);
  const session = await beginEdit(world.contextOf(), { room: 'export', id: 'T02', section });
  const copy = session.argv.at(-1);
  t.teardown(() => rmSync(dirname(copy), { recursive: true, force: true }));
  return { ...world, session, copy };
}

test("a worker's log line does not spoil the edit of another section", async (t) => {
  const { rooms, json, session, copy } = await editing(t, '## inputs');
  t.is(readFileSync(copy, 'utf8'), '- BRIEF.md\n');
  writeFileSync(copy, '- PRD.md\n');
  await rooms('log export T02 meanwhile');
  t.true(await session.finish());
  const { sections } = await json('show export T02');
  t.is(sections.Inputs, '- PRD.md');
  t.regex(sections.Log, /meanwhile/);
  t.false(existsSync(copy));
});

test('text saved in an editor that then fails is kept, and not applied', async (t) => {
  const { read, session, copy } = await editing(t, 'Inputs');
  writeFileSync(copy, '- PRD.md\n');
  await t.throwsAsync(session.finish(true), { message: new RegExp(`kept in ${copy}`) });
  t.is(readFileSync(copy, 'utf8'), '- PRD.md\n');
  t.notRegex(read('export', 'T02'), /PRD\.md/);
});
