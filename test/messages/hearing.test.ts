// What the owner, the lead and the workers hear of each other, on members that are only files.
import test, { type ExecutionContext } from 'ava';
import { replaceRecord } from '../../src/actions/rooms/edit.ts';
import { markRead } from '../../src/actions/rooms/messages.ts';
import { SWEEP } from '../../src/change/actor.ts';
import { answerHook } from '../../src/hooks/answer.ts';
import { adoptConversation } from '../../src/launch/adopt.ts';
import { closingQuestion } from '../../src/messages/question.ts';
import { newMember } from '../../src/sessions/new-member.ts';
import { nextAlerts } from '../../src/snapshot/alerts.ts';
import { readRoomView, readSnapshot } from '../../src/snapshot/snapshot.ts';
import { reportsFile } from '../../src/state/files/conversations.ts';
import { mergeAgainDuty } from '../../src/sweep/merge-again.ts';
import { inProcess, lead, withRoom, worker } from '../support/in-process.ts';
import { INT, openShop } from '../support/shop.ts';

type World = Awaited<ReturnType<typeof inProcess>>;

const READY = '--acc Works --in README.md';
const REPORT = "--tick all --done Works --next 'none (last)'";

/** Makes a conversation in this process a member of `shop`, and gives its hooks. */
async function join({ home, contextOf }: World, name: string) {
  const env = { ...home.env, CLAUDE_PID: String(process.pid) };
  const hook = (event: string, input = {}) =>
    answerHook({ ...home, env }, event, { session_id: name, tool_calls: [], ...input });
  await hook('start');
  const member = newMember(home, { room: 'shop', name }, name === 'lead' ? 'lead' : 'worker');
  await adoptConversation(contextOf(), member, name);
  return {
    hears: () => hook('bell'),
    says: (text: string) => hook('stop', { last_assistant_message: text }),
    briefing: async (): Promise<string> =>
      JSON.parse(await hook('start', { source: 'compact' })).hookSpecificOutput.additionalContext,
  };
}

async function withRepo(t: ExecutionContext) {
  const shop = await openShop(t);
  return { shop, ...(await inProcess(t, shop.box)) };
}

test("the lead's reply to the owner is a message, unread until the owner has seen it", async (t) => {
  const world = await withRoom(t);
  const { home, rooms, as, json, status } = world;
  const agent = await join(world, 'lead');
  t.true(reportsFile(home, 'lead').exists());
  await rooms("tell shop 'How far along are we?'");
  t.regex(await agent.hears(), /#1\] message from owner to lead/);
  await agent.says('Two of three are merged.');
  await agent.says('Words in a turn that the owner did not begin.');

  t.like(await json('messages shop --unread'), {
    length: 1,
    0: { from: 'lead', to: 'owner', kind: 'answer', re: 1, unread: true },
  });
  t.like(await status('shop'), { unread: 1, line: 'shop: idle · 1 unread' });
  for (const line of ['status', 'inbox']) t.regex(await rooms(line), /--unread\n.*Two of three/);
  const { alerts } = nextAlerts(await readSnapshot(home), { told: [], stuckSince: {} }, new Date());
  t.like(alerts, [{ kind: 'message', body: 'shop · Two of three are merged.' }]);

  await as(lead('shop'))('messages shop');
  t.regex(await rooms('messages shop'), /owner → lead message\n.*\n.* unread\n.*Two of three/);
  t.is(await rooms('messages shop --unread'), 'No unread messages.\n');
});

test('a reply that is too long for a message says where the rest is', async (t) => {
  const world = await withRoom(t);
  const agent = await join(world, 'lead');
  await world.rooms("tell shop 'Tell me everything'");
  await agent.hears();
  await agent.says('word '.repeat(13_000));
  const [{ text }] = await world.json('messages shop --unread');
  t.is(text.length, 64_000);
  t.regex(text.slice(-50), /The rest is in the conversation/);
});

test('a reply is sent once, and only to words that the owner wrote', async (t) => {
  const world = await withRoom(t);
  const { rooms, as, status, contextOf } = world;
  const agent = await join(world, 'lead');
  await as(lead('shop'))('ask . Name? -o One -o Two --door one --pick a --pick-reason Short');
  await rooms('answer shop D01 a');
  await as(worker('shop', 't01'))('tell . Finding');
  await agent.hears();
  await agent.says('Noted.');
  t.is((await status('shop')).unread, 0);

  await rooms('tell shop News?');
  await agent.hears();
  const { id } = JSON.parse(await as(lead('shop'))('tell . None --to owner --json'));
  await as(lead('shop'))('tell . Later --to owner');
  await agent.says('I have told the owner.');
  t.deepEqual(await markRead(contextOf(), { room: 'shop', upTo: id }), { unread: 1 });
});

test('a question that the lead ends on needs the owner, until they reply in chat', async (t) => {
  const world = await withRoom(t);
  const agent = await join(world, 'lead');
  await agent.says('I read the code. Should it be CSV or JSON?');
  t.like(await world.status('shop'), {
    status: 'needs_you',
    sentence: 'The lead asks: Should it be CSV or JSON?',
    unread: 1,
  });
  t.regex(await world.rooms('inbox'), /The lead asks.*rooms chat shop/);
  await agent.says('JSON it is.');
  t.like(await world.status('shop'), { status: 'idle', unread: 0 });
});

test('a closing question is found in the last paragraph only', (t) => {
  const cases: [string, string | undefined][] = [
    ['Done. **Shall I land it?**', 'Shall I land it?'],
    ['Plan made.\r\n\r\nWhich one?\r\n\r\n1. CSV\r\n2. JSON', 'Which one?'],
    ['Keep the flag? I would.', 'Keep the flag?'],
    ['Two things:\n- Keep v1.2?\n- Nothing else', 'Keep v1.2?'],
    ['完了。続けますか？', '続けますか？'],
    ['Why did it fail?\n\nA typo, now fixed.', undefined],
    ['See /items?page=2 and `a?.b`.', undefined],
    ['It is now:\n```\nconst a = b ?\n```', undefined],
    ['', undefined],
  ];
  for (const [reply, question] of cases) t.is(closingQuestion(reply), question, reply);
});

test("a job's worker and the owner write to each other, and hear of no lead", async (t) => {
  const world = await withRoom(t);
  const { rooms, as, json } = world;
  await rooms('set shop BRIEF lead=none');
  await rooms(`add shop Step ${READY}`);
  const agent = await join(world, 't01');
  t.notRegex(await agent.briefing(), /\blead\b/);
  t.regex(await rooms('tell shop Progress?'), /for t01/);
  await agent.hears();
  t.regex(await as(worker('shop', 't01'))('need . T01 Help'), /^((?!lead).)*$/s);
  await agent.says('Half way.');
  await as(worker('shop', 't01'))('tell . Finding');
  t.like(await json('messages shop --unread'), [{ text: 'Half way.' }, { text: 'Finding' }]);
});

test('a worker starts with decisions, Results and neighbours, within one hook', async (t) => {
  const world = await withRoom(t);
  const { rooms, rewrite } = world;
  for (const title of ['Parser', 'Writer --dep T01', 'Docs'])
    await rooms(`add shop ${title} ${READY}`);
  await rooms("done shop T01 --tick all --done 'parse() exists' --unverified Unicode --next T02");
  const cards = ['Format? --blocks T02', 'Tone? --blocks T03', 'Runtime?', 'Undecided?'];
  for (const card of cards) await rooms(`ask shop ${card} -o One -o Two --door one`);
  for (const answer of ['D01 b --note Always', 'D02 a', 'D03 a'])
    await rooms(`answer shop ${answer}`);
  const agent = await join(world, 't02');
  const briefing = await agent.briefing();
  t.regex(briefing, /D01: Format\? → Two: "Always"\n- D03: Runtime\? → One\n\n/);
  t.regex(briefing, /T01: Parser.*parse\(\) exists.*Unicode.*beside.*T03: Docs/s);
  t.regex(briefing, /Questions go to the lead/);
  t.notRegex(briefing, /Tone|Undecided/);

  rewrite('shop', 'T02', (text) => text + 'long '.repeat(5000));
  const long = await agent.briefing();
  t.true(long.length < 10_000);
  t.regex(long, /Read the rest.*T03: Docs/s);
});

test('a change to a running item, or a send-back, wakes its worker, so the lead may yield', async (t) => {
  const world = await withRoom(t);
  const { run, as, read, contextOf } = world;
  const [asLead, asWorker] = [as(lead('shop')), as(worker('shop', 't01'))];
  const yields = async () => (await run(lead('shop'), 'status . --yield')).exitCode === 0;
  await asLead(`add . Step ${READY}`);
  const agent = await join(world, 't01');
  await asLead('set . T01 state=doing tier=light');
  await asLead('log . T01 Noted');
  await asWorker('set . T01 title=Mine');
  t.false(await yields());
  t.is(await agent.hears(), '');

  const edit = { room: 'shop', id: 'T01', section: 'Acceptance', text: '- [ ] Streams' };
  await replaceRecord(contextOf(lead('shop')), edit);
  t.true(await yields());
  t.regex(await agent.hears(), /T01 has changed.*Acceptance now reads:.*Streams/s);

  for (const sendBack of ['review . T01 --changes More', 'set . T01 state=doing']) {
    await asWorker(`done . T01 ${REPORT}`);
    await agent.says('Done.');
    await asLead(sendBack);
    t.true(await yields());
    t.regex(await agent.hears(), /Result and ticks are cleared/);
    t.regex(read('shop', 'T01'), /- \[ \] Streams.*Done: Works.*## Result\nDone:\n/s);
    await t.throwsAsync(asWorker('done . T01'), { message: /Done:.*1 acceptance line/ });
  }
});

test('a lead that may not yield is named its own next command, and never an early landing', async (t) => {
  const world = await withRepo(t);
  const { shop, run } = world;
  await shop.finish({ 'a.txt': 'a' });
  await shop.rooms('merge', 'shop', 'T01');
  await shop.add();
  const { stdout } = await run(lead('shop'), 'status . --yield');
  t.regex(stdout, /T02 is ready and nobody is working. +→ rooms spawn shop --ready/);
  const early = /T01 +merged → once the rest is in, rooms land shop/;
  t.regex(stdout, early);
  await shop.set('T02', { state: 'done' });
  await join(world, 't02');
  t.regex(await shop.rooms('status'), early);
});

test('finished work is in status and the briefing with its command, until it is on a card', async (t) => {
  const world = await withRepo(t);
  const { shop, rooms, run } = world;
  const agent = await join(world, 'lead');
  await shop.finish({ 'a.txt': 'a' });
  await join(world, 't01');
  const steps: [string, RegExp][] = [
    ['review shop T01 --accept', /T01 +to merge → rooms merge shop T01/],
    ['merge shop T01', /T01 +merged, with no land card → rooms land shop/],
  ];
  for (const [line, row] of steps) {
    await rooms(line);
    const { stdout, exitCode } = await run(lead('shop'), 'status . --yield');
    t.is(exitCode, 1);
    for (const text of [stdout, await agent.briefing()]) t.regex(text, row);
  }
  await rooms('land shop');
  t.like(await world.status('shop'), { status: 'needs_you', next_steps: { length: 0 } });
  await rooms('answer shop D01 b');
  await rooms('review shop T01 --changes More');
  await rooms(`done shop T01 ${REPORT}`);
  await rooms('merge shop T01');
  t.like((await world.status('shop')).next_steps, [{ id: 'T01', step: 'land' }]);
});

test('a resolved conflict is merged again, and only then does the lead hear', async (t) => {
  const { shop, home, run, as, json, contextOf } = await withRepo(t);
  const sweep = async () =>
    mergeAgainDuty.run({
      context: contextOf(SWEEP),
      view: await readRoomView(home, 'shop'),
      byHand: true,
      wokeUp: false,
    });
  await shop.finish({ 'same.txt': 'one' });
  const { worktree } = await shop.finish({ 'same.txt': 'two' });
  await run(lead('shop'), 'merge . T01 T02');
  const before = (await json('messages shop')).length;
  const heard = async () =>
    (await json(`messages shop --after ${before}`)).flatMap(
      (it: { to: string; quiet?: boolean; event: string }) =>
        it.to === 'lead' && !it.quiet ? it.event : [],
    );

  // Handed in unresolved, it goes round again.
  await as(worker('shop', 't02'))(`done . T02 ${REPORT}`);
  await sweep();
  t.is((await shop.fields('T02')).state, 'doing');
  shop.box.git(worktree, 'merge', '-X', 'ours', INT, '-m', 'Resolve');
  await as(worker('shop', 't02'))(`done . T02 ${REPORT}`);
  t.deepEqual(await heard(), []);
  await sweep();
  t.is(shop.git('show', `${INT}:same.txt`), 'two');
  t.deepEqual(await heard(), ['merged']);

  // Changes that were asked for are for the lead to judge.
  await as(lead('shop'))('review . T02 --changes More');
  await as(worker('shop', 't02'))(`done . T02 ${REPORT}`);
  await sweep();
  t.deepEqual(await heard(), ['merged', 'finished']);
});

test('a PRD can be started in any room, once', async (t) => {
  const { rooms, status } = await withRoom(t);
  await rooms(`add shop Step ${READY}`);
  await t.throwsAsync(rooms('prd shop review'), { message: /rooms prd shop new/ });
  await rooms('prd shop new');
  t.regex(await rooms('show shop PRD'), /Functional requirements/);
  t.deepEqual((await status('shop')).ready, []);
  await t.throwsAsync(rooms('prd shop'), { message: /has a PRD already/ });
});
