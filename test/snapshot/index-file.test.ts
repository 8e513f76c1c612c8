import { readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import test from 'ava';
import { readIndexed } from '../../src/snapshot/index-file.ts';
import { recordIndexFile } from '../../src/state/files/records.ts';
import { withSamples } from '../support/in-process.ts';
import { until } from '../support/until.ts';

const contentsOf = (files) =>
  [...files].map(([file, record]) => {
    const fields = Object.entries({ ...record, doc: record.doc.text });
    return [file, fields.filter(([, value]) => value !== undefined).sort()];
  });

test('the index gives the same records, notices any edit, and may be lost', async (t) => {
  const { box, home, status, rewrite, fileOf } = await withSamples(t);
  const reads = [];
  const read = (path, limit) => {
    reads.push(path);
    return home.storageBackend.read(path, limit);
  };
  const list = () =>
    readIndexed({ ...home, storageBackend: { ...home.storageBackend, read } }, 'export');
  const filesRead = () => reads.splice(0);
  const direct = await list();
  const indexed = await until('every record to be indexed', async () => {
    filesRead();
    const files = await list();
    return filesRead().length === 0 && files;
  });
  t.deepEqual(contentsOf(indexed), contentsOf(direct));
  t.deepEqual(indexed.get('decisions/D03-sort-orders-by-date.md').due, new Date('2099-01-01'));

  // The same size and the same modification time.
  const { atime, mtime } = statSync(fileOf('export', 'T02'));
  rewrite('export', 'T02', (text) => text.replace('state: todo', 'state: done'));
  utimesSync(fileOf('export', 'T02'), atime, mtime);
  rmSync(fileOf('export', 'A01'));
  t.like(await status('export'), { ready: ['T03'], cards: ['D02'] });

  const index = recordIndexFile(home, 'export').path;
  const whole = readFileSync(index, 'utf8');
  const expected = contentsOf(await list());
  for (const torn of [whole.slice(0, 20), whole.slice(0, -20)]) {
    box.write(index, torn);
    t.deepEqual(contentsOf(await list()), expected);
  }
});
