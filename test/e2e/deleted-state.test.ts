// Claude Code stops watching a bell that has been deleted, so only a turn is sure to hear.
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { LEAD, withRoom } from '../support/claude-room.ts';

test('a lead is found after the state folder is deleted, and its next turn hears', async (t) => {
  const { box, claude, home, lead, startIdleLead, tell } = await withRoom(t);
  await startIdleLead();
  // In one step, since the status line may write there at any moment.
  renameSync(home.state, join(box.root, 'deleted'));
  await tell('Sent since.');
  await claude.submit(LEAD, 'Carry on.');
  await lead.hears('Sent since.');
  await claude.reaches('export/lead', 'idle');
  t.like(await box.json('ls'), [{ member: 'lead', state: 'idle' }]);
});
