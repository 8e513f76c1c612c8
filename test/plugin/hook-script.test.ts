// plugin/hooks/hook.sh, with a stand-in for Node that notes each time it is started.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { installRoot } from '../../src/base/install.ts';
import { Sandbox } from '../support/sandbox.ts';

const EVENTS = ['prompt', 'tools', 'stop', 'bell', 'failure', 'permission', 'self-prompt', 'end'];

function withConversation(t: ExecutionContext) {
  const box = new Sandbox(t);
  const file = (name: string, content = '') =>
    box.write(join(box.home, '.state/conversations/talk', name), content);
  file('bell');
  const started = join(box.root, 'started');
  const standIn = (script: string) => ({
    ROOMS_NODE: box.write(
      join(box.root, 'node'),
      `#!/bin/sh\ntouch ${started}\n${script}\n`,
      0o755,
    ),
  });
  function hook(event: string, env: NodeJS.ProcessEnv, input: object | string = {}) {
    rmSync(started, { force: true });
    const { status, stdout, stderr } = spawnSync(
      'sh',
      [join(installRoot, 'plugin/hooks/hook.sh'), event],
      {
        env: { ...box.env, CLAUDE_CODE_SESSION_ID: 'talk', ...env },
        input: typeof input === 'string' ? input : JSON.stringify(input),
        encoding: 'utf8',
      },
    );
    return { status, stdout, stderr, startedNode: existsSync(started) };
  }
  return { box, file, standIn, hook };
}

const QUIET = { status: 0, stdout: '', stderr: '' };

test('outside a room, no hook but the first starts Node', (t) => {
  const { standIn, hook } = withConversation(t);
  for (const event of EVENTS)
    t.like(hook(event, standIn(''), { prompt: 'D05 b' }), { ...QUIET, startedNode: false }, event);
});

test("a lead's turn with nothing to deliver starts no Node, and still shows its state", (t) => {
  const { file, standIn, hook } = withConversation(t);
  file('member', '{}');
  const turn = file('turn');
  const states = ['prompt', 'tools', 'bell', 'stop'].map((event) => {
    t.like(
      hook(event, standIn(''), { prompt: 'Say "prompt":"D05 b"', padding: 'x'.repeat(200_000) }),
      { ...QUIET, startedNode: false },
      event,
    );
    return readFileSync(turn, 'utf8').trim();
  });
  t.deepEqual(states, ['busy', 'busy', 'busy', 'idle']);
  t.true(hook('prompt', standIn(''), { prompt: 'D05 b' }).startedNode);
});

test('a ringing bell is answered, and wakes the agent only with text', (t) => {
  const { file, standIn, hook } = withConversation(t);
  file('bell', '.');
  t.like(hook('tools', standIn('echo news')), { status: 0, stdout: 'news\n' });
  t.like(hook('bell', standIn('echo news')), { status: 2, stderr: 'news\n' });
  t.like(hook('bell', standIn('')), QUIET);
});

test('a hook whose program crashes says nothing, and blocks nothing', (t) => {
  const { file, standIn, hook } = withConversation(t);
  file('bell', '.');
  file('member', '{}');
  for (const event of EVENTS)
    t.like(
      hook(event, standIn('echo oops >&2; exit 2'), { prompt: 'D05 b' }),
      { ...QUIET, startedNode: true },
      event,
    );
});

test('a fault inside a hook is kept for doctor', async (t) => {
  const { box, file, hook } = withConversation(t);
  file('bell', '.');
  t.like(hook('tools', {}, 'not JSON'), QUIET);
  t.regex(
    (await box.run(['doctor'], { env: { CLAUDE_ROOMS_CLAUDE: '/no/claude' } })).stdout,
    /a hook failed at .*\(tools\)/,
  );
});
