// What a permission card shows, and which rules it offers.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { cardFor } from '../../src/agents/common/permission.ts';
import { onlyCommand } from '../../src/agents/common/shell.ts';
import { installRoot } from '../../src/base/install.ts';
import { unpromptedVerbs } from '../../src/change/verbs.ts';
import { gateRules } from '../../src/launch/permissions.ts';
import { spellAnswers } from '../../src/room/questions.ts';

const card = (tool_name: string, tool_input: object, permission_suggestions: object[] = []) =>
  cardFor({ tool_name, tool_input, cwd: '/work', permission_suggestions } as never, true);

test("a rule answers another member's call only when it covers all of it", (t) => {
  const suggested = [{ type: 'addRules', rules: [{ toolName: 'Bash', ruleContent: 'npm run *' }] }];
  const cases = {
    'npm run lint': true,
    'npm run a && npm run "b; c" 2>&1 | tail -n 5': true,
    'npm run lint && rm -rf .git': false,
    'npm run lint\nrm x': false,
    'npm run lint & rm x': false,
    'npm run "$(rm x)"': false,
    'npm run lint > .git/config': false,
    'npm run lint | tail /etc/hosts': false,
    'npm runner': false,
  };
  for (const [command, rulesSuffice] of Object.entries(cases))
    t.like(
      card('Bash', { command }, suggested),
      { rules: ['Bash(npm run *)'], rulesSuffice },
      command,
    );
});

test('a call with no suggested rule gets an exact one, or none', (t) => {
  const folder = [{ type: 'addDirectories', directories: ['/data'] }];
  t.deepEqual(card('Bash', { command: 'echo $(date)' }).rules, ['Bash(echo $\\(date\\))']);
  t.deepEqual(card('mcp__db__query', {}).rules, ['mcp__db__query']);
  t.deepEqual(card('Write', { file_path: '/data/a' }, folder).rules, ['Edit(//data/**)']);
  t.is(card('Bash', { command: 'rm /data/*' }, folder).rules, undefined);
  t.is(card('Write', { file_path: '/work/.claude/settings.json' }).rules, undefined);
});

test('an edit is a diff', (t) => {
  const edit = { file_path: 'a.js', old_string: 'a\nb\nc', new_string: 'a\nx\ny\nc' };
  t.like(card('Edit', edit), {
    format: 'diff',
    detail: 'Edit in /work\n\na.js\n@@\n a\n-b\n+x\n+y\n c',
  });
  t.regex(
    card('Edit', { ...edit, new_string: '', replace_all: true }).detail,
    /everywhere.*\n-a\n-b\n-c$/,
  );
  t.regex(
    card('Write', { file_path: 'a.js', content: 'a\r\n\r\nb\r\n' }).detail,
    /@@\n\+a\n\+\n\+b$/,
  );
});

test('only a quoted heredoc with nothing after it counts as text', (t) => {
  t.is(onlyCommand("rooms edit . NOW <<'EOF'\n$(x)\nEOF\n"), 'rooms edit . NOW');
  for (const script of [
    'rooms edit <<EOF\n$(x)\nEOF',
    "rooms edit <<'EOF'\na\nEOF\nrm x\nEOF",
    "rooms edit <<'EOF' && rm x\na\nEOF",
    'rooms status\nrm x',
  ])
    t.is(onlyCommand(script), undefined, script);
});

test("the gate's rules allow its commands, and no other task", (t) => {
  t.deepEqual(gateRules('make check'), ['Bash(make check)']);
  t.deepEqual(gateRules('uv run pytest'), ['Bash(uv run pytest)', 'Bash(uv run pytest *)']);
  t.deepEqual(gateRules('(cd a; make)'), ['Bash(\\(cd a; make\\))']);
});

test('each question takes its letters, or words', (t) => {
  const options = ['CSV', 'JSON'].map((label) => ({ label }));
  const asked = [false, true].map((multiSelect) => ({ question: 'Which?', multiSelect, options }));
  const { questions = [] } = card('AskUserQuestion', { questions: asked });
  t.deepEqual(spellAnswers(questions, ['B', 'b a']), ['JSON', 'CSV, JSON']);
  t.deepEqual(spellAnswers(questions, ['a bit of both', 'a']), ['a bit of both', 'CSV']);
  t.throws(() => spellAnswers(questions, ['a,b', 'a']), { message: /takes one of a \(CSV\)/ });
  t.throws(() => spellAnswers(questions, ['a', 'a,c']), { message: /takes any of/ });
  t.throws(() => spellAnswers(questions, ['a', ' ']), { message: /has no answer/ });
});

test('a member is not asked about a command that its skill advises', (t) => {
  const askedAbout = (skill: string, kind: 'lead' | 'member') => {
    const text = readFileSync(join(installRoot, 'plugin/skills', skill, 'SKILL.md'), 'utf8');
    const verbs = new Set(text.match(/(?<=(?:^|`)rooms )[a-z]+/gm));
    return [...verbs].filter((verb) => !unpromptedVerbs(kind).includes(verb));
  };
  // A conversation that has no room yet was not started by rooms.
  t.deepEqual(askedAbout('lead', 'lead'), ['new']);
  t.deepEqual(askedAbout('worker', 'member'), []);
});
