// Cursor itself is not run. Its hooks are called as its documentation says that it calls them.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { withRoom } from '../support/in-process.ts';
import { mcpClient } from '../support/mcp.ts';

test('a Cursor conversation joins, and hears at a stop and never after a tool', async (t) => {
  const { box, rooms, json } = await withRoom(t);
  await rooms('connect cursor --yes');
  const read = (file: string) => JSON.parse(readFileSync(join(box.user, '.cursor', file), 'utf8'));
  const conversation = 'conv-1';
  function hook(event: string, fields: object = {}, id = conversation) {
    const common = {
      conversation_id: id,
      generation_id: 'gen-1',
      hook_event_name: event,
      workspace_roots: [box.cwd],
      transcript_path: null,
    };
    const options = { env: box.env, input: JSON.stringify({ ...common, ...fields }) };
    return JSON.parse(
      execFileSync('sh', ['-c', read('hooks.json').hooks[event][0].command], options).toString(),
    );
  }
  const afterTool = (id?: string) =>
    hook(
      'postToolUse',
      { tool_name: 'Shell', tool_input: { command: 'ls' }, tool_output: '{}' },
      id,
    );

  const started = hook('sessionStart', { session_id: conversation, is_background_agent: false });
  t.deepEqual(Object.keys(started), ['additional_context']);
  t.regex(started.additional_context, /conversation: "conv-1"/);
  const { call } = await mcpClient(t, box, {}, read('mcp.json').mcpServers.rooms.args.slice(2));
  t.deepEqual(await call('join', { room: 'shop', as: 'ui', conversation }), {
    room: 'shop',
    member: 'ui',
    others: [],
  });
  t.like(await json('ls shop'), [{ member: 'ui', backend: 'cursor', state: 'no_status' }]);

  await call('tell', { text: 'My own', conversation });
  t.deepEqual(afterTool(), {});
  await rooms('tell shop First --to ui');
  t.deepEqual(afterTool('conv-2'), {});
  t.deepEqual(afterTool(), {});

  await rooms('tell shop Second --to all');
  t.deepEqual(hook('stop', { status: 'aborted', loop_count: 0 }), {});
  t.regex(
    hook('stop', { status: 'completed', loop_count: 0 }).followup_message,
    /^\[rooms\] .*\n> First\n.*\n> Second$/s,
  );
  t.deepEqual(hook('stop', { status: 'completed', loop_count: 1 }), {});

  t.deepEqual(hook('sessionEnd', { session_id: conversation, reason: 'user_close' }), {});
  await rooms('tell shop Third --to ui');
  t.regex(
    hook('stop', { status: 'completed', loop_count: 0 }).followup_message,
    /Third$/,
    'a conversation that is opened again is still a member',
  );
});
