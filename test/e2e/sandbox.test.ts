// The real Claude Code in its own sandbox, which is bubblewrap on Linux.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { finish, withRoom } from '../support/claude-room.ts';
import { bash, say, tool } from '../support/model.ts';

const rooms = (name: string, input = {}) => tool(`mcp__plugin_rooms_rooms__${name}`, input);

test('a room goes from spawn to landing, with every command in the sandbox', async (t) => {
  const { box, claude, repo, lead, worker } = await withRoom(t);
  claude.settings({
    sandbox: { enabled: true, failIfUnavailable: true, allowUnsandboxedCommands: false },
  });
  worker.script(
    bash(`sh -c 'touch ${repo}/escaped || echo The checkout is out of reach'`),
    bash('echo json > export.txt && git add export.txt && git commit -m Export && touch loose.txt'),
    bash(finish()),
    bash(`git clean -f loose.txt && ${finish()}`),
    say('Finished.'),
  );
  lead.script(bash('rooms spawn . --ready'), rooms('spawn', { ready: true }), say('Started.'));
  lead.when(
    'from t01 to lead',
    bash('rooms merge . T01'),
    rooms('merge', { ids: ['T01'] }),
    rooms('edit', { id: 'NOW', text: 'T01 is merged.' }),
    rooms('land'),
    bash('rooms status .; echo Over to the owner'),
    say('It is ready to land.'),
  );
  await box.rooms('spawn', 'export', '--lead');

  await lead.hears(/Cannot reach tmux.* MCP tools/);
  await worker.hears('The checkout is out of reach');
  await worker.hears('has uncommitted changes: loose.txt. Commit');
  await lead.hears(/In a sandbox, use the rooms MCP tool of the same name/);
  await lead.hears('Over to the owner');

  const [card] = await box.json('inbox');
  lead.when(/landed/i, rooms('close', { outcome: 'Exported' }), say('Closed.'));
  await box.rooms('answer', 'export', card.id, 'a');
  t.is(readFileSync(join(repo, 'export.txt'), 'utf8'), 'json\n');
  await lead.hears('"changed":true');
});
