import { rmSync, statSync, utimesSync } from 'node:fs';
import test from 'ava';
import { roomState } from '../../src/base/paths.ts';
import { readIndexed } from '../../src/snapshot/index-file.ts';
import { withSamples } from '../support/in-process.ts';
import { until } from '../support/until.ts';

const asJson = (files) =>
  [...files].map(([file, record]) => JSON.stringify([file, { ...record, doc: record.doc.text }]));

test('the index gives the same records, notices any edit, and may be lost', async (t) => {
  const { box, home, status, rewrite, fileOf } = await withSamples(t);
  const reads = [];
  const read = (path, limit) => {
    reads.push(path);
    return home.backend.read(path, limit);
  };
  const list = () => readIndexed({ ...home, backend: { ...home.backend, read } }, 'export');
  const itemsRead = () => reads.splice(0).filter((path) => /items|decisions/.test(path));
  const direct = await list();
  const indexed = await until('every record to be indexed', async () => {
    itemsRead();
    const files = await list();
    return itemsRead().length === 0 && files;
  });
  t.deepEqual(asJson(indexed), asJson(direct));
  t.deepEqual(indexed.get('decisions/D03-sort-orders-by-date.md').due, new Date('2099-01-01'));

  // The same size and the same modification time.
  const { atime, mtime } = statSync(fileOf('export', 'T02'));
  rewrite('export', 'T02', (text) => text.replace('state: todo', 'state: done'));
  utimesSync(fileOf('export', 'T02'), atime, mtime);
  rmSync(fileOf('export', 'A01'));
  t.like(await status('export'), { ready: ['T03'], cards: ['D02'] });
  box.write(roomState(home, 'export', 'index', 'records.json'), '{"madeBy": "sou');
  t.like(await status('export'), { ready: ['T03'], cards: ['D02'] });
});
