// Claude Code watches a bell file, and that file goes with the state folder.
import { rmSync } from 'node:fs';
import test from 'ava';
import { withRoom } from '../support/claude-room.ts';

test('an idle lead goes on hearing after the state folder is deleted', async (t) => {
  const { box, claude, home, lead, startIdleLead, tell } = await withRoom(t);
  await startIdleLead();
  rmSync(home.state, { recursive: true });
  for (const text of ['The first since.', 'The second since.']) {
    await tell(text);
    await lead.hears(text);
    await claude.reaches('export/lead', 'idle');
  }
  t.like(await box.json('ls'), [{ member: 'lead', state: 'idle' }]);
});
