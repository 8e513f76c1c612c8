import test from 'ava';
import { readSpend, recordUsage } from '../../src/sessions/spend.ts';
import { fill, type PlaceholderValues } from '../../src/team/prompt.ts';
import { withRoom } from '../support/in-process.ts';

test('a name that every object has is a name like any other', async (t) => {
  const { home, rooms } = await withRoom(t);
  const name = 'constructor';
  await recordUsage(home, { room: 'shop', name }, { conversation: name, costUsd: 2 });
  t.like(readSpend(home, 'shop'), { total: 2, members: { [name]: 2 } });
  t.is(fill(`@@${name}@@`, {} as PlaceholderValues), `@@${name}@@`);

  const lines = ['?', 'help ?', 'completion ?', 'status ?', 'show shop ?', 'status --?'];
  for (const word of [name, '__proto__', 'toString']) {
    for (const line of [...lines, 'set shop ? a=1', 'add shop One --tier ?']) {
      const typed = line.replace('?', word);
      await t.throwsAsync(rooms(typed), { name: 'RoomsError' }, typed);
    }
  }
});
