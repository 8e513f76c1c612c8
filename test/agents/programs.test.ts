// What holds for every agent program in the registry.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { DEFAULT_PROGRAM, PROGRAMS } from '../../src/agents/registry.ts';
import { installRoot } from '../../src/base/install.ts';
import { identify } from '../../src/change/identify.ts';
import { answerHook } from '../../src/hooks/answer.ts';
import { withoutIdentity } from '../../src/sessions/environment.ts';
import { readMember } from '../../src/sessions/member.ts';
import { inProcess, withRoom } from '../support/in-process.ts';

/** The files that may name a program. The demo and plugin/'s shell scripts are not searched. */
const EXCEPTIONS = [
  'src/agents/programs.ts', // The registry's list.
  'src/base/config.ts', // The built-in tiers name the default program's models.
  'src/base/errors.ts', // The fix for a folder that the default program's sandbox protects.
  'bin/cli/help.ts', // The sentence that says what rooms is.
];

/** The product's own names, and the everyday word. */
const NOT_A_PROGRAM = /claude-rooms|cursor\.ts|\b(the|no|a|its|message|member's) cursor\b/g;

const STRING = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`(?:[^`\\]|\\.)*`/g;

function codeLinesOf(file: string) {
  const lines = readFileSync(join(installRoot, file), 'utf8').split('\n');
  return lines.filter((line) => !/^\s*(\/\/|\/?\*)/.test(line));
}

const sources = ['src', 'bin', 'tui', 'web', 'plugin', 'tmux']
  .flatMap((folder) =>
    readdirSync(join(installRoot, folder), { recursive: true }).map((file) => `${folder}/${file}`),
  )
  .filter((file) => /\.tsx?$/.test(file));

test('every folder of a program is in the registry, under its own name', (t) => {
  const folders = sources.flatMap((file) => /^src\/agents\/(\w+)\/index/.exec(file)?.[1] ?? []);
  t.deepEqual(PROGRAMS.map(({ name }) => name).sort(), folders.sort());
});

for (const program of PROGRAMS) {
  const { name, label, variables } = program;
  const marks = [...variables.markers, ...(variables.conversation ? [variables.conversation] : [])];

  test(`${label} is named only in its own folder`, (t) => {
    const word = new RegExp(`\\b(${name}|${label})\\b`);
    const ownVariables = Object.values(variables)
      .flat()
      .filter((each) => typeof each === 'string');
    const namesIt = (line: string) =>
      ownVariables.some((variable) => line.includes(variable)) ||
      (line.replace(NOT_A_PROGRAM, '').match(STRING) ?? []).some((text) => word.test(text));
    const found = sources
      .filter((file) => !file.startsWith(`src/agents/${name}/`) && !EXCEPTIONS.includes(file))
      .flatMap((file) => codeLinesOf(file).flatMap((line) => (namesIt(line) ? file + line : [])));
    t.deepEqual(found, []);
  });

  test(`a command that ${label} runs is not the owner's, and does not pass that on`, async (t) => {
    const { home } = await inProcess(t);
    t.like(await identify(home), { kind: 'owner' });
    for (const mark of marks) {
      const env = { ...home.env, [mark]: 'talk' };
      t.like(await identify({ ...home, env }), { kind: 'outside' }, mark);
      t.false(mark in withoutIdentity(env), mark);
    }
  });

  test(`a guest on ${label} is a member and not the owner, and hears its messages`, async (t) => {
    const { home, rooms } = await withRoom(t);
    const prefix = program === DEFAULT_PROGRAM ? '' : `${name}-`;
    const { conversationField } = await program.hooks();
    const input = { [conversationField]: 'talk', tool_name: 'Read', tool_input: {} };
    await answerHook(home, `${prefix}start`, input);
    await rooms('join shop --as web --session talk');
    t.is(readMember(home, 'shop', 'web')?.backend, name);

    const env = { ...home.env, [variables.conversation ?? 'CLAUDE_ROOMS_SESSION']: 'talk' };
    t.like(await identify({ ...home, env }), { kind: 'member', role: 'guest' });
    await rooms('tell shop Cents --to web');
    // Cursor may drop what it is told after a tool.
    const event = name === 'cursor' ? 'stop' : 'tools';
    t.regex(await answerHook(home, prefix + event, input), /Cents/);
  });
}

test("a name that is no hook's is refused", async (t) => {
  const { box, home } = await inProcess(t);
  const names = ['', 'constructor', '__proto__', 'codex-toString', 'cursor-bell', 'codex-stop-x'];
  for (const name of names) {
    await t.throwsAsync(answerHook(home, name, { session_id: 'talk' }), { message: /^No hook "/ });
  }
  const refused = await box.run(['hook', 'constructor']);
  t.like(refused, { code: 1, stdout: '' });
  t.regex(refused.stderr, /^rooms: No hook "constructor"\./);
});
