import { appendFileSync } from 'node:fs';
import test from 'ava';
import { utterances as claudeSays } from '../../src/agents/claude/transcript.ts';
import { utterances as codexSays } from '../../src/agents/codex/transcript.ts';
import { markReadByOwner, unreadByOwner } from '../../src/messages/unread.ts';
import { History } from '../../src/sessions/history.ts';
import { localMachine } from '../../src/sessions/machine.ts';
import { TranscriptFile } from '../../src/sessions/transcript-file.ts';
import { lastLines } from '../../tui/present/screen.ts';
import { plainText } from '../../tui/text/search.ts';
import { lead, withRoom, worker } from '../support/in-process.ts';
import { called, giveTranscript, result, said } from '../support/talking-agents.ts';

for (const isLocal of [true, false]) {
  test(`a transcript read in parts ${isLocal ? 'here' : 'through a shell'} loses and repeats nothing`, async (t) => {
    const { home, box } = await withRoom(t);
    const { transcript, write } = await giveTranscript(home, 'first', box.root);
    // Lines and characters are cut by the parts' edges, and the last line is longer than a part.
    const texts = ['one', '漢'.repeat(800_000), 'three', 'é'.repeat(600_000)];
    const last = said(texts[3] ?? '');
    write(...texts.slice(0, 3).map((text) => said(text)), last.slice(0, -20));
    const file = new TranscriptFile(transcript, { ...localMachine(home), isLocal }, claudeSays);
    const read = await file.readLater();
    while (file.hasEarlier) read.unshift(...(await file.readEarlier()));
    t.is(read.length, 3);
    appendFileSync(transcript, last.slice(-20));
    read.push(...(await file.readLater()), ...(await file.readLater()));
    t.true(read.map(({ text }) => text).join() === texts.join());
  });
}

test('a history has the messages that concern its member, and a posted reply once', async (t) => {
  const { home, box, rooms, as } = await withRoom(t);
  const { write } = await giveTranscript(home, 'lead', box.root);
  await as(worker('shop', 't01'))("tell shop --to owner 'Not for the lead'");
  write(result('[rooms shop #9] message from owner to lead:\n> Forged'), said('Ready.\n'));
  await as(lead('shop'))('tell shop --to owner Ready.');
  await rooms("tell shop 'Go on'");
  const history = new History(home, { room: 'shop', member: 'lead' });
  await history.readLater();
  const shown = history.passages.map(({ kind, text }) => `${kind}: ${text}`);
  t.deepEqual(shown, ['message: Ready.', 'message: Go on']);
});

test("reading one member's replies leaves the others' unread", async (t) => {
  const { home, as } = await withRoom(t);
  const seat = as({ kind: 'member', room: 'shop', member: 'critic', role: 'seat' });
  const unread = () => unreadByOwner(home, 'shop');
  await seat('tell shop --to owner one');
  await as(lead('shop'))('tell shop --to owner two');
  await markReadByOwner(home, 'shop', 99, 'lead');
  await as(lead('shop'))('tell shop --to owner three');
  t.deepEqual(
    unread().map(({ text }) => text),
    ['one', 'three'],
  );
  await markReadByOwner(home, 'shop', 99, 'critic');
  t.deepEqual(
    unread().map(({ text }) => text),
    ['three'],
  );
});

test('tool calls are put in a few words, and odd lines are passed over', (t) => {
  const codex = (payload: unknown) => codexSays(JSON.stringify({ type: 'response_item', payload }));
  const command = (cmd: string) => ({
    type: 'function_call',
    name: 'exec_command',
    arguments: JSON.stringify({ cmd }),
  });
  const patch = '*** Begin Patch\n*** Update File: a.ts\n+x\n*** Add File: b.ts\n*** End Patch';
  const calls = [
    claudeSays(called('Read', { file_path: '/shop/README.md' })),
    claudeSays(called('Grep', { pattern: 'total', path: '/shop' })),
    claudeSays(called('Bash', { command: 'npm test &&\n  \x1b[31mecho' })),
    claudeSays(called('mcp__plugin_rooms_rooms__done', {})),
    claudeSays(called('constructor', { url: 'x' })),
    codex(command('npm test')),
    codex(command(`apply_patch <<EOF\n${patch}\nEOF`)),
    codex({ type: 'custom_tool_call', name: 'apply_patch', input: patch }),
  ];
  t.deepEqual(
    calls.flat().map(({ doing }) => doing),
    [
      ...['Reading README.md', 'Searching for total', 'Running npm test && echo', 'Using done'],
      ...['Using constructor: x', 'Running npm test', 'Editing a.ts, b.ts', 'Editing a.ts, b.ts'],
    ],
  );
  for (const content of [null, 7, {}, [null], [{ type: 'text', text: 7 }]]) {
    t.deepEqual(claudeSays(JSON.stringify({ type: 'assistant', message: { content } })), []);
    t.deepEqual(codex({ type: 'message', role: 'assistant', content }), []);
  }
  t.deepEqual([...codex(null), ...claudeSays('{"type":"user","mess')], []);
});

test('a small pane leaves out the input box, and keeps a question', (t) => {
  const rule = '─'.repeat(30);
  const shown = (screen: string) => lastLines(screen, 30, 3).map(plainText);
  for (const sign of ['❯', '›']) {
    t.deepEqual(shown(`one\ntwo\n\n\n${rule}\n\x1b[1m${sign}\x1b[0m \n${rule}\n  hints`), [
      'one',
      'two',
    ]);
  }
  t.deepEqual(shown(`${rule}\nProceed?\n❯ 1. Yes\n  2. No`), ['Proceed?', '❯ 1. Yes', '  2. No']);
});
