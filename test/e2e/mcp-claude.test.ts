// The plugin's MCP server under the real Claude Code.
import test from 'ava';
import { readMember } from '../../src/sessions/member.ts';
import { withRoom } from '../support/claude-room.ts';
import { say, tool } from '../support/model.ts';
import { until } from '../support/until.ts';

const rooms = (name: string, input: object) => tool(`mcp__plugin_rooms_rooms__${name}`, input);
const ALLOW = ['--allowedTools', 'mcp__plugin_rooms_rooms'];

test.serial('a guest joins after /clear, and stays one across /clear and a resume', async (t) => {
  const { box, home, model, claude, tell } = await withRoom(t, []);
  const guest = model.agent('outside');
  const conversation = () => readMember(home, 'export', 'web')?.conversation?.id;
  await claude.startOutside('mine', ...ALLOW);
  await claude.submit('mine', 'Hello');
  await claude.shows('mine', 'OK.');
  await claude.submit('mine', '/clear');
  await until('the screen to clear', () => !claude.screen('mine').includes('OK.'));

  guest.script(
    rooms('join', { as: 'lead' }),
    rooms('tell', { text: 'Hi', re: 99 }),
    rooms('join', { as: 'web' }),
    say('Joined.'),
  );
  await claude.submit('mine', 'Join the room');
  await guest.hears('"lead" is reserved');
  await guest.hears('No message #99');
  t.notRegex((await guest.hears('"member":"web"')).news, /warning/);
  await claude.reaches('export/web', 'idle');

  const before = conversation();
  await claude.submit('mine', '/clear');
  await until('the next conversation', () => conversation() !== before);
  guest.when('Still there?', rooms('tell', { text: 'Yes.', to: 'owner' }), say('Said so.'));
  await tell('Still there?', 'web');
  await guest.hears('"to":"owner"');
  t.like((await box.json('messages', 'export')).at(-1), { from: 'web', text: 'Yes.' });
  await claude.reaches('export/web', 'idle');

  await claude.submit('mine', '/exit');
  await claude.reaches('export/web', 'not_open');
  await tell('While you were out', 'all');
  await claude.startOutside('again', '--resume', conversation() ?? '');
  await guest.hears('While you were out');
  t.is(guest.heard.split('Still there?').length, 2);
});

test.serial('a lead spawns a worker through its tools', async (t) => {
  const { box, lead, worker } = await withRoom(t, []);
  lead.script(
    rooms('add', { title: 'Write it', acceptance: ['It works'], inputs: ['README.md'] }),
    rooms('spawn', { item: 'T01', permissionMode: 'bypassPermissions' }),
    rooms('spawn', { item: 'T01' }),
  );
  worker.script(rooms('done', { id: 'T01', tick: 'all', done: 'Written', next: 'none (last)' }));
  await box.rooms('spawn', 'export', '--lead');
  await lead.hears('looser than acceptEdits');
  await lead.hears('from t01 to lead');
  t.false(worker.requests[0]?.tools.some((name) => name.endsWith('__spawn')));
});
