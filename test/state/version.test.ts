import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { setNotice } from '../../src/snapshot/notices.ts';
import { noticesFile, versionFile } from '../../src/state/files/home.ts';
import { replyFile } from '../../src/state/files/records.ts';
import { damagedFiles } from '../../src/state/kinds.ts';
import { withRoom } from '../support/in-process.ts';
import { releasedHome } from './rich-home.ts';

test("the first command takes the release's folder to version 2", async (t) => {
  const { box, home } = await releasedHome(t);
  const write = (name: string, text = '{}\n') => box.write(join(home.state, name), text);
  const gone = [
    write('notices.json'),
    write('conversations/talk/process'),
    write('targets/far.json'),
    write('rooms/shop/index/status-plain.json', '{"basis":"","report":{}}\n'),
  ];
  write('rooms/shop/replies/request-1.json');
  write('rooms/shop/replies/request-2.json', '{"result":7}\n');
  t.false(versionFile(home).exists());

  t.like(await box.run(['status']), { code: 0 });
  t.is(versionFile(home).read(), '2\n');
  t.deepEqual(gone.filter(existsSync), []);
  t.deepEqual(damagedFiles(home), []);
  t.deepEqual(
    replyFile.all(home).map((file) => file.read()),
    [{ done: true }, { result: 7 }],
  );
});

test('a newer folder is refused, and left as it is', async (t) => {
  const { box, home } = await withRoom(t);
  t.is(versionFile(home).read(), '2\n');
  versionFile(home).write('3\n');
  const { code, stderr } = await box.run(['tell', 'shop', 'hello']);
  t.is(code, 1);
  t.regex(stderr, /written by a newer rooms.*Upgrade rooms/);
  t.regex((await box.run(['doctor'])).stdout, /written by a newer rooms/);
  t.is(versionFile(home).read(), '3\n');
  t.false(existsSync(join(home.root, 'shop/messages.jsonl')));
});

test('clearing the last notice leaves no empty object behind', async (t) => {
  const { home } = await withRoom(t);
  setNotice(home, 'mirror', 'The push failed.');
  setNotice(home, 'mirror');
  t.false(noticesFile(home).exists());
});
