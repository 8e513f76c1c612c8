import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { saveMember } from '../../src/sessions/member.ts';
import { newMember } from '../../src/sessions/new-member.ts';
import { withRoom } from '../support/in-process.ts';

test('one tmux call serves twenty sessions, and none is made when there are none', async (t) => {
  const { box, home, json, status } = await withRoom(t);
  const calls = box.write(join(box.root, 'calls'), '');
  box.write(join(box.root, 'bin/tmux'), `#!/bin/sh\necho "$4" >>${calls}\n`, 0o755);
  box.env.PATH = `${box.root}/bin:${box.env.PATH}`;
  // The first listing of a state folder looks for panes that an earlier folder knew.
  await status('shop');
  box.write(calls, '');
  await status('shop');
  t.is(readFileSync(calls, 'utf8'), '');

  for (let number = 0; number < 20; number++) {
    const seat = newMember(home, { room: 'shop', name: `seat-${number}` }, 'seat');
    await saveMember(home, { ...seat, launch: { id: 'one', at: 0, hasPrompt: false } });
  }
  await status('shop');
  t.is(readFileSync(calls, 'utf8'), 'list-panes\n');

  box.write(calls, '');
  t.is((await json('ls')).length, 20);
  t.is(readFileSync(calls, 'utf8'), 'list-panes\n'.repeat(2), '`ls` looks for lost panes first');
});
