import { existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import fc from 'fast-check';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { getIn, setEntry, setIn } from '../../src/base/json-text.ts';
import { inProcess, worker } from '../support/in-process.ts';

const OWN_HOOK = { hooks: [{ type: 'command', command: 'say done' }] };
const OWN_FILES: Record<string, string> = {
  '.claude/settings.json':
    '\ufeff{\r\n\t"model": "opus",\r\n\t"enabledPlugins": {"a@b": true}\r\n}',
  '.codex/config.toml': '# Mine\nmodel = "x"  # for now\n\n[mcp_servers.docs]\ncommand = "docs"',
  '.codex/hooks.json': JSON.stringify({ hooks: { Stop: [OWN_HOOK] } }, null, 4),
  '.cursor/mcp.json': '{\n  // Mine\n  "mcpServers": { "docs": { "command": "docs" }, }\n}\n',
  '.cursor/hooks.json': '',
};
const CLIENTS = ['claude', 'codex', 'cursor'];

async function withFiles(t: ExecutionContext, files: Record<string, string>) {
  const world = await inProcess(t);
  const pathOf = (file: string) => join(world.box.user, file);
  const write = (file: string, text: string) => world.box.write(pathOf(file), text);
  const text = (file: string) => readFileSync(pathOf(file), 'utf8');
  for (const [file, content] of Object.entries(files)) write(file, content);
  const everything = () =>
    Object.fromEntries(
      readdirSync(world.box.user, { recursive: true, encoding: 'utf8' })
        .filter((file) => statSync(pathOf(file)).isFile())
        .map((file) => [file, text(file)]),
    );
  const each = async (flags: string) => {
    for (const client of CLIENTS) await world.rooms(`connect ${client} ${flags}`);
  };
  return { ...world, pathOf, write, text, everything, each };
}

test('it keeps what is there and a backup, is harmless twice, and undoes exactly', async (t) => {
  const { text, everything, each, rooms } = await withFiles(t, OWN_FILES);
  await each('--yes');
  for (const [file, content] of Object.entries(OWN_FILES)) t.is(text(`${file}.bak`), content);
  t.true(
    text('.codex/config.toml').startsWith(
      `${OWN_FILES['.codex/config.toml']}\n\n[mcp_servers.rooms]`,
    ),
  );
  t.regex(text('.codex/config.toml'), /env_vars = .*"ROOMS_REMOTE", "ROOMS_TOKEN"/);
  t.regex(text('.codex/config.toml'), /tool_timeout_sec = 86400/);
  t.deepEqual(parseJson(text('.codex/hooks.json')).hooks.Stop[0], OWN_HOOK);
  t.regex(
    text('.claude/settings.json'),
    /^\ufeff\{\r\n\t"model": "opus",.*"a@b": true.*"rooms@rooms": true/s,
  );
  t.regex(text('.cursor/mcp.json'), /\/\/ Mine.*"docs".*"rooms"/s);
  t.like(parseJson(text('.cursor/hooks.json')), {
    version: 1,
    hooks: { stop: [{ loop_limit: null }] },
  });
  t.regex(text('.codex/skills/rooms-guest/SKILL.md'), /^---\nname: rooms-guest\n/);

  const connected = everything();
  await each('--yes');
  t.deepEqual(everything(), connected);
  await each('--undo --yes');
  t.deepEqual(
    Object.fromEntries(Object.entries(everything()).filter(([file]) => !file.endsWith('.bak'))),
    OWN_FILES,
  );
  t.regex(await rooms('connect codex --undo'), /not connected/);
});

test('undoing removes the files that it made', async (t) => {
  const { everything, each, pathOf } = await withFiles(t, {});
  await each('--yes');
  await each('--undo --yes');
  t.deepEqual(everything(), {});
  t.false(existsSync(pathOf('.codex/skills/rooms-guest')));
});

test('taking an entry out keeps every comment around it, wherever it stands', (t) => {
  const gap = fc.constantFrom('', ' ', '\n  ', ' // a, b\n', '/* , */', '\r\n// "c"\r\n');
  const entry = fc.tuple(gap, fc.constantFrom('"ours"', '"theirs"'), gap);
  const comments = (text: string) => text.match(/\/[/*].*?(\*\/|$)/gm);
  const holds = fc.property(fc.array(entry), fc.constantFrom('', ','), (entries, lastComma) => {
    const text = `{"stop": [${entries.map((parts) => parts.join('')).join()}${lastComma}]}`;
    fc.pre(text.includes('theirs'));
    const edited = setEntry(text, ['stop'], (it) => it === 'ours', undefined);
    t.deepEqual(getIn(edited, ['stop']), [...(text.match(/theirs/g) ?? [])]);
    t.deepEqual(comments(edited), comments(text));
  });
  fc.assert(holds, { seed: 8, numRuns: 300 });
  t.is(setIn('{\n "a": 1, // why\n "b": 2\n}', ['b'], undefined), '{\n "a": 1 // why\n}');
});

test('undoing keeps what was changed since, and an older backup', async (t) => {
  const { text, write, rooms } = await withFiles(t, {
    ...OWN_FILES,
    '.codex/config.toml.bak': 'older',
  });
  await rooms('connect codex --yes');
  write(
    '.codex/config.toml',
    `${text('.codex/config.toml')}[mcp_servers.rooms.env]\nA = "1"\n\n# Later\n[tui]\nx = 1\n`,
  );
  write('.codex/hooks.json', text('.codex/hooks.json').replace('say done', 'say more'));
  t.regex(await rooms('connect codex'), /already connected/);
  await rooms('connect codex --undo --yes');
  t.is(
    JSON.stringify(parseToml(text('.codex/config.toml'))),
    '{"model":"x","mcp_servers":{"docs":{"command":"docs"}},"tui":{"x":1}}',
  );
  t.regex(text('.codex/config.toml'), /# Later/);
  t.deepEqual(parseJson(text('.codex/hooks.json')), {
    hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say more' }] }] },
  });
  t.is(text('.codex/config.toml.bak'), 'older');
});

test('a linked, private file stays linked and private', async (t) => {
  const { box, pathOf, rooms } = await withFiles(t, { '.claude/CLAUDE.md': '' });
  const real = box.write(pathOf('dotfiles/claude.json'), '{}', 0o600);
  symlinkSync(real, pathOf('.claude/settings.json'));
  await rooms('connect claude --yes');
  t.true(lstatSync(pathOf('.claude/settings.json')).isSymbolicLink());
  t.deepEqual(
    [real, pathOf('.claude/settings.json.bak')].map((file) => statSync(file).mode & 0o777),
    [0o600, 0o600],
  );
});

const BAD_FILES: [file: string, content: string, cause: RegExp][] = [
  ['.codex/hooks.json', '{\n"hooks": {', /hooks\.json: line 2 is not JSON/],
  ['.codex/hooks.json', '{"hooks": {"Stop": 1}}', /hooks\.Stop is not a list/],
  ['.codex/hooks.json', '[]', /it is not an object/],
  ['.codex/config.toml', 'model = ', /line 1 is not TOML/],
  ['.codex/config.toml', 'mcp_servers = { a = { command = "a" } }', /not written as/],
  ['.codex/config.toml', '[mcp_servers.rooms]\ncommand = "hotel"', /another MCP server/],
];

for (const [file, content, message] of BAD_FILES) {
  test(`nothing is changed when ${message.source}`, async (t) => {
    const { everything, rooms } = await withFiles(t, { [file]: content });
    await t.throwsAsync(rooms('connect codex --yes'), { message });
    t.deepEqual(everything(), { [file]: content });
  });
}

test("it needs the owner's consent", async (t) => {
  const { box, as, pathOf, rooms } = await withFiles(t, {});
  t.like(await box.run(['connect', 'cursor']), { code: 1 });
  await t.throwsAsync(as(worker('shop', 't01'))('connect cursor --yes'), {
    message: /for the owner/,
  });
  await t.throwsAsync(rooms('connect vim'), { message: /must be claude, codex or cursor/ });
  t.false(existsSync(pathOf('.cursor')));
});
