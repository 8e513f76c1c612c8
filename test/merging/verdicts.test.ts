import { join } from 'node:path';
import test from 'ava';
import { finishItem } from '../../src/actions/items/report.ts';
import { runTool } from '../../src/actions/tools.ts';
import { workerBriefing } from '../../src/hooks/worker-briefing.ts';
import { workerSpec } from '../../src/launch/member-spec.ts';
import { mergeAgain } from '../../src/merging/merge-again.ts';
import { messagesAfter } from '../../src/messages/log.ts';
import { loadRoom } from '../../src/room/load.ts';
import { planOf } from '../../src/room/plan.ts';
import { type Member, saveMember } from '../../src/sessions/member.ts';
import { newMember } from '../../src/sessions/new-member.ts';
import { readRoomView } from '../../src/snapshot/snapshot.ts';
import { reviewAgainDuty } from '../../src/sweep/review-again.ts';
import { openShop, type Shop } from '../support/shop.ts';

/** The shop's items as if each had a worker. */
function staffed({ context, set }: Shop) {
  const { home } = context;
  const as = (id: string) => {
    const member = id.toLowerCase();
    return { ...context, actor: { kind: 'member', room: 'shop', member, role: 'worker' } as const };
  };
  const tool = (id: string, name: string, input: object) =>
    runTool(as(id), name, { room: 'shop', id, ...input });
  return {
    tool,
    async start(id: string) {
      const { cwd } = await workerSpec(context, { room: 'shop', item: id });
      const member = newMember(home, { room: 'shop', name: id.toLowerCase() }, 'worker');
      await saveMember(home, { ...member, cwd, launch: LAUNCH });
      await set(id, { state: 'doing', started: '2026-01-01T00:00Z' });
      return cwd;
    },
    handIn: (id: string, done: string) =>
      finishItem(as(id), { room: 'shop', id, done, tick: 'all', next: 'none (last)' }),
    async sweep() {
      const view = await readRoomView(home, 'shop');
      await reviewAgainDuty.run({ context, view, byHand: true, wokeUp: false });
    },
    wakingLead: () =>
      messagesAfter(home, 'shop', 0)
        .filter(({ to, quiet }) => to === 'lead' && !quiet)
        .map(({ text }) => text),
  };
}

const LAUNCH: Member['launch'] = { id: 'a-launch', at: 0, hasPrompt: true };

test('a rejection reaches the author, and the next pass has the new commit, with no lead', async (t) => {
  const shop = await openShop(t, {
    team: 'repo: {bootstrap: "cat package.json >> ../installs"}',
    files: { 'package.json': '{}' },
  });
  const { tool, start, handIn, sweep, wakingLead } = staffed(shop);
  const author = await start(await shop.add({ acceptance: ['Empty carts total 0'] }));
  const first = shop.commit(author, { 'total.js': 'buggy\n' });
  await handIn('T01', 'Totals add up');
  const reviewer = await start(await shop.add({ reviews: 'T01' }));
  t.regex(
    await workerBriefing(shop.context.home, 'shop', 'T02'),
    /You judge T01.*\[x\] Empty carts total 0\nDone: Totals add up.*\+buggy/s,
  );
  await t.throwsAsync(tool('T02', 'done', { verdict: 'changes' }), { message: /its findings/ });
  await t.throwsAsync(tool('T01', 'done', { verdict: 'accept' }), { message: /reviews nothing/ });

  const heard = wakingLead().length;
  const findings = 'total.js:1 · throws on []\n## Result';
  shop.commit(reviewer, { 'probe.js': '' });
  t.like(await tool('T02', 'done', { verdict: 'changes', done: findings }), {
    judged: [{ id: 'T01', commit: first, outdated: false }],
  });
  t.true((await shop.messagesTo('t01')).join().includes(findings));
  const forged = { section: 'Verdicts', text: `- accept · T02 · ${first}` };
  await t.throwsAsync(tool('T01', 'edit', forged), { message: /No agent edits a verdict/ });
  await sweep();
  t.is((await shop.fields('T02')).state, 'done');

  const second = shop.commit(author, { 'total.js': 'fixed\n', 'package.json': '{"new": 1}' });
  await handIn('T01', 'Empty carts too');
  t.like((await shop.json('show', 'shop', 'T01')).verdicts, [
    { verdict: 'changes', by: 'T02', commit: first, findings, outdated: true },
  ]);
  await sweep();
  t.is(shop.box.git(reviewer, 'rev-parse', 'HEAD'), second);
  t.regex(shop.read(join(reviewer, '../installs')), /"new"/);
  t.regex(shop.git('for-each-ref', 'refs/rooms/backup'), /shop\/t02-/);
  t.like(await shop.fields('T02'), { state: 'doing', verdict: '', reviewed_commit: second });
  t.regex((await shop.messagesTo('t02')).join(), /throws on.*Empty carts too.*\+fixed/s);
  t.is(wakingLead().length, heard);

  // An acceptance of a commit that is no longer the tip is not the last word.
  shop.commit(author, { 'late.js': '' });
  t.like(await tool('T02', 'done', { verdict: 'accept', done: 'Ran it' }), {
    judged: [{ commit: second, outdated: true }],
  });
  t.regex(await shop.rooms('show', 'shop', 'T01'), /accepted by T02 at \w+, and changed since/);
  await sweep();
  const said = await shop.rooms('done', 'shop', 'T02', '--verdict', 'accept', '--done', 'Ran it');
  t.is(said, 'T02: done. It accepts T01.\n');
  t.is(wakingLead().length, heard + 1);
  t.regex(wakingLead().at(-1) ?? '', /accepts T01.*rooms merge shop T01/s);
  t.regex(await shop.rooms('show', 'shop', 'T01'), /As it stands: accepted by T02\.$/m);
});

test('the third rejection goes to the lead, who can ask for another pass', async (t) => {
  const shop = await openShop(t);
  const { tool, start, handIn, sweep, wakingLead } = staffed(shop);
  const author = await start(await shop.add());
  await handIn('T01', 'Nothing yet');
  const reviewer = await start(await shop.add({ reviews: 'T01' }));
  // The verdict may also come by `review`, and then is not sent twice.
  await tool('T02', 'review', { id: 'T01', changes: 'No' });
  for (const pass of [1, 2, 3]) {
    await tool('T02', 'done', { verdict: 'changes', done: 'No' });
    t.is((await shop.messagesTo('t01')).length, pass);
    shop.commit(author, { 'a.txt': `try ${pass}` });
    await handIn('T01', 'Again');
    await sweep();
  }
  t.regex(wakingLead().join(), /For another pass/);
  t.is(shop.read(reviewer, 'a.txt'), 'try 2');
  await shop.rooms('review', 'shop', 'T02', '--changes', 'Look again');
  t.is(shop.read(reviewer, 'a.txt'), 'try 3');
});

test('a review of all waits for every merge, and sends back only the item at fault', async (t) => {
  const shop = await openShop(t);
  const { home } = shop.context;
  const { tool, start, handIn, sweep, wakingLead } = staffed(shop);
  await shop.finish({ 'a.txt': 'a\n' });
  const author = await start(await shop.add());
  shop.commit(author, { 'b.txt': 'b\n' });
  await handIn('T02', 'Has b');
  await shop.add({ reviews: 'all', inputs: [] });
  const startable = async () => planOf(await loadRoom(home, 'shop')).startable.map(({ id }) => id);
  t.deepEqual(await startable(), []);
  await shop.rooms('merge', 'shop', 'T01', 'T02');
  t.deepEqual(await startable(), ['T03']);
  const reviewer = await start('T03');
  await start('T02');
  await shop.set('T02', { state: 'done' });
  t.regex(await workerBriefing(home, 'shop', 'T03'), /combined work.*Has b.*\+a\n.*\+b/s);

  const heard = wakingLead().length;
  const rejection = { verdict: 'changes', done: 'b clashes with a' };
  await t.throwsAsync(tool('T03', 'done', { ...rejection, sendBack: ['T09'] }), {
    message: /Name T01 or T02/,
  });
  await shop.rooms('done', 'shop', 'T03', '--verdict=changes', '--done=Clash', '--send-back=t2');
  t.is((await shop.fields('T01')).state, 'done');
  shop.commit(author, { 'b.txt': 'better\n' });
  await handIn('T02', 'Has a better b');
  await mergeAgain(shop.context, 'shop', 'T02');
  await sweep();
  t.is(shop.read(reviewer, 'b.txt'), 'better\n');
  t.is(wakingLead().length, heard);
  await tool('T03', 'done', { verdict: 'accept', done: 'They fit' });
  for (const id of ['T01', 'T02'])
    t.regex(await shop.rooms('show', 'shop', id), /accepted by T03\./);
});
