import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { runTool, TOOLS } from '../../src/actions/tools.ts';
import { installRoot } from '../../src/base/install.ts';
import { Mailbox } from '../../src/messages/mailbox.ts';
import { seedVariables } from '../../src/sessions/environment.ts';
import { saveMember } from '../../src/sessions/member.ts';
import { newMember } from '../../src/sessions/new-member.ts';
import { inProcess, lead, withRoom, withSamples } from '../support/in-process.ts';
import { mcpClient } from '../support/mcp.ts';

test('two clients make a room, talk in it and leave', async (t) => {
  const { box, home } = await inProcess(t);
  const [api, web] = await Promise.all([mcpClient(t, box), mcpClient(t, box)]);
  await api.call('new', { name: 'chat', title: 'API talk', repos: [] });
  t.regex((await api.call('join', { room: 'chat', as: 'API' })).warning, /no rooms hooks/);
  t.regex(await web.refusal('join', { room: 'chat', as: 'api' }), /api is taken/);
  t.like(await web.call('join', { room: 'chat', as: 'web' }), { member: 'web', others: ['api'] });
  t.like(await web.call('list'), [
    { room: 'chat', you: 'web', members: [{ member: 'api' }, { member: 'web' }] },
  ]);

  const { id } = await web.call('tell', { text: 'Cents?', kind: 'question', re: null });
  t.like(await api.call('tell', { text: 'Yes.', re: id }), { to: 'web' });
  await api.call('leave');
  const { messages } = await web.call('messages');
  t.deepEqual(
    messages.map(({ from, kind }: { from: string; kind: string }) => `${from} ${kind}`),
    ['api join', 'web join', 'web question', 'api answer', 'api leave'],
  );
  t.like(new Mailbox(home, 'chat', 'web').unread(), [{ text: 'Yes.' }], 'history moves no cursor');
});

test('history comes in pages', async (t) => {
  const { box, rooms } = await withRoom(t);
  for (const text of ['a', 'b', 'c', 'd'.repeat(40_000), 'e']) await rooms('tell shop', text);
  const { call } = await mcpClient(t, box);
  const page = async (input: object) => {
    const { messages, more } = await call('messages', { room: 'shop', ...input });
    return [...messages.map(({ id }: { id: number }) => id), more];
  };
  t.deepEqual(await page({}), [5, true]);
  t.deepEqual(await page({ before: 5 }), [4, true]);
  t.deepEqual(await page({ before: 4 }), [1, 2, 3, false]);
  t.deepEqual(await page({ after: 1, limit: 1 }), [2, true]);
});

test('bad arguments are named, and the server carries on', async (t) => {
  const { box } = await withSamples(t);
  const { call, refusal } = await mcpClient(t, box);
  const room = 'export';
  t.is(await refusal('tell', { room }), 'text is missing.');
  t.regex(await refusal('tell', { room, text: 'Hi', kind: 'gossip' }), /^kind must be decision, /);
  t.regex(await refusal('tell', { room, text: 'x'.repeat(64_001) }), /at most 64000/);
  t.is(await refusal('tell', { room, txt: 'Hi' }), 'tell takes no "txt". Did you mean "text"?');
  t.regex(await refusal('tell', { room, text: 'Hi', from: 'owner' }), /takes no "from"/);
  t.regex(await refusal('tell', { text: 'Hi' }), /Name the room/);
  t.regex(await refusal('messages', { room: '../export' }), /No room/);
  t.regex(await refusal('tel'), /Did you mean "tell"/);
  t.like(await call('show', { room, id: 't1' }), { id: 'T01' });
});

test('a caller is never the owner, and Codex names its conversation in each call', async (t) => {
  const { box, json } = await withSamples(t);
  const { call, refusal } = await mcpClient(t, box);
  t.regex(await refusal('answer', { room: 'export', id: 'D02', choice: 'a' }), /owner/);
  await call('join', { room: 'export', as: 'one' }, { sessionId: 'first' });
  await call('tell', { text: 'As one' }, { sessionId: 'first' });
  await call('tell', { room: 'export', text: 'As nobody' }, { sessionId: 'second' });
  t.like((await json('messages export')).slice(-2), [{ from: 'one' }, { from: 'outside agent' }]);
});

test('the list is small, and a worker sees and uses only its own verbs', async (t) => {
  const { box, home } = await withSamples(t);
  const launch = { id: 'launch', at: 0, hasPrompt: true };
  await saveMember(home, { ...newMember(home, { room: 'export', name: 't02' }, 'worker'), launch });
  const seed = seedVariables({ room: 'export', member: 't02', launch: launch.id });
  const [anyone, worker] = await Promise.all([mcpClient(t, box), mcpClient(t, box, seed)]);

  t.true(JSON.stringify(await anyone.client.listTools()).length < 13_000);
  t.deepEqual(
    (await worker.client.listTools()).tools.map(({ name }) => name),
    [
      'list',
      'status',
      'show',
      'messages',
      'tell',
      'add',
      'ask',
      'answer',
      'log',
      'need',
      'done',
      'review',
      'brief',
      'edit',
      'set',
      'diff',
    ],
  );
  t.regex(await worker.refusal('spawn', { item: 'T03' }), /for the lead or the owner/);
  t.regex(await worker.refusal('join', { as: 'me' }), /cannot be a guest/);
  t.like(await worker.call('need', { id: 'T02', text: 'A token' }), { state: 'blocked' });
});

test("every verb in the lead's and the worker's skill is a tool, for use in a sandbox", (t) => {
  const skills = ['lead', 'worker'].map((name) =>
    readFileSync(join(installRoot, 'plugin/skills', name, 'SKILL.md'), 'utf8'),
  );
  const verbs = [...skills.join('\n').matchAll(/(?:`|^)rooms ([a-z]+)/gm)].map(([, verb]) => verb);
  t.deepEqual(
    verbs.filter((verb) => !TOOLS.some(({ action }) => action.verb === verb)),
    [],
  );
  for (const skill of skills) t.regex(skill, /sandbox.*MCP tool/);
});

test('a tool takes the flags that choose what its command does', async (t) => {
  const { contextOf, rooms, read, rewrite } = await withRoom(t);
  const call = (name: string, input = {}) => runTool(contextOf(lead('shop')), name, input);
  await rooms('ask shop Which? -o One -o Two --door one');
  await rooms('answer shop D01 --question Why?');
  await call('answer', { id: 'D01', reply: 'It is cheaper.' });
  t.regex(read('shop', 'D01'), /It is cheaper/);
  t.deepEqual(await call('spawn', { ready: true }), []);
  t.like(await call('status', { yield: true }), { status: 'needs_you' });

  await call('prd', { step: 'new' });
  await t.throwsAsync(call('prd', { step: 'review' }), { message: /Lead:/ });
  await call('edit', { id: 'PRD', section: 'Problem', text: 'Exports are slow.' });
  t.regex(JSON.stringify(await call('brief')), /Exports are slow/);
  rewrite('shop', 'PRD', (text) => text.replace('Lead:', 'Lead: lead, today'));
  t.like(await call('prd', { step: 'review' }), { id: 'D02' });
  await rooms('answer shop D02 a');
  t.like(await call('rf', { title: 'Stream it', touches: ['FR1'] }), { id: 'RF01' });
  t.like(await call('rf', { id: 'RF01' }), { agreed: false });
  for (const name of ['spawn', 'rf']) await t.throwsAsync(call(name), { message: /^Give either/ });
});
