// The hooks' actions and the sweep, on members that are only files.

import type { ExecutionContext } from 'ava';
import test from 'ava';
import { MINUTE } from '../../src/base/time.ts';
import { SWEEP } from '../../src/change/actor.ts';
import { answerHook } from '../../src/hooks/answer.ts';
import { adoptConversation } from '../../src/launch/adopt.ts';
import { messagesAfter } from '../../src/messages/log.ts';
import type { MemberRole } from '../../src/room/activity.ts';
import { isConversationRinging } from '../../src/sessions/conversation.ts';
import { readMember } from '../../src/sessions/member.ts';
import { newMember } from '../../src/sessions/new-member.ts';
import { reportsFile } from '../../src/state/files/conversations.ts';
import { sweepSessions } from '../support/duties.ts';
import { withRoom, worker } from '../support/in-process.ts';

/** The conversation `talk`, in this process, is a member of `shop`. */
async function withMember(t: ExecutionContext, name: string, role: MemberRole) {
  const world = await withRoom(t);
  const { home, contextOf, rooms } = world;
  await rooms('set shop BRIEF lead=none');
  await rooms('add shop Step --acc Works --in README.md');
  const hook = (event: string, input = {}, pid = process.pid) =>
    answerHook({ ...home, env: { ...home.env, CLAUDE_PID: String(pid) } }, event, {
      session_id: 'talk',
      tool_calls: [],
      ...input,
    });
  await hook('start');
  await adoptConversation(contextOf(), newMember(home, { room: 'shop', name }, role), 'talk');
  async function sweep(laterMs = 0) {
    world.clock.ahead = laterMs;
    await sweepSessions(contextOf(SWEEP));
  }
  return { ...world, hook, sweep };
}

test("a worker's Stop needs Node only while it owes a report", async (t) => {
  const { home, as, rooms, hook, sweep } = await withMember(t, 't01', 'worker');
  const needsNode = () => reportsFile(home, 'talk').exists();
  t.true(needsNode());
  await as(worker('shop', 't01'))('need . T01 Help');
  t.false(needsNode());

  await rooms('set shop T01 state=doing');
  await sweep();
  t.true(needsNode());
  t.regex(await hook('stop'), /still in progress/);
  await as(worker('shop', 't01'))('done . T01 --review --done Works --next', 'none (last)');
  await hook('stop');
  t.false(needsNode());

  await rooms('review shop T01 --changes More');
  t.regex(await hook('tools'), /More/);
  t.regex(await hook('stop'), /still in progress/);
});

test('a worker whose item has a typo still comes up, and is told why it sees no item', async (t) => {
  const { home, hook, rewrite } = await withMember(t, 't01', 'worker');
  rewrite('shop', 'T01', (text) => text.replace('state: ', 'state: x'));
  await hook('end', { reason: 'clear' });
  t.regex(await hook('start', { session_id: 'next', source: 'clear' }), /on T01.*unknown state/s);
  t.is(readMember(home, 'shop', 't01')?.conversation?.id, 'next');
});

test('unread messages ring again after an API error, with back-off, but not at a limit', async (t) => {
  const { home, rooms, hook, sweep } = await withMember(t, 'lead', 'lead');
  await rooms('tell shop News');
  t.regex(await hook('bell'), /News/);
  await hook('failure', { error: 'rate_limit' });
  await sweep(10 * MINUTE);
  t.false(isConversationRinging(home, 'talk'));

  await hook('failure', { error: 'server_error' });
  await sweep(10 * MINUTE);
  t.regex(await hook('bell'), /News/);
  await hook('failure', { error: 'server_error' });
  await sweep(10 * MINUTE);
  t.false(isConversationRinging(home, 'talk'));
  await sweep(11 * MINUTE);
  t.true(isConversationRinging(home, 'talk'));
});

test("a second process on a member's conversation leaves it its messages", async (t) => {
  const { home, rooms, hook } = await withMember(t, 'lead', 'lead');
  await rooms('tell shop News');
  for (const event of ['bell', 'tools', 'stop']) t.is(await hook(event, {}, process.ppid), '');
  t.true(isConversationRinging(home, 'talk'));
});

test('a mistyped --session deposes no lead', async (t) => {
  const { rooms } = await withMember(t, 'lead', 'lead');
  await t.throwsAsync(rooms('lead shop --session bad/id'), { message: /conversation id/ });
  await t.throwsAsync(rooms('lead shop --session tlak'), { message: /keeps its lead/ });
  t.is(await rooms('whoami --session talk'), 'lead of shop\n');
});

test('a seat whose messages wait at the cap on turns is settled', async (t) => {
  const { box, as, rooms, sweep } = await withMember(t, 'ping', 'seat');
  box.write(`${box.home}/shop/team.yaml`, 'max_turns: 1\n');
  const ping = as({ kind: 'member', room: 'shop', member: 'ping', role: 'seat' });
  await ping('tell . Hello --to owner');
  await as(worker('shop', 't01'))('tell . Waits --to ping');
  await sweep();
  t.is(await rooms('state shop ping --wait-for settled'), 'idle\n');
});

test('a model that the provider does not know is a lasting error, and is not tried again', async (t) => {
  const failures = [
    { error: 'model_not_found' },
    { error: 'unknown', last_assistant_message: '400 The provided model identifier is invalid.' },
    { error: 'invalid_request', last_assistant_message: '400 Invalid model name passed in' },
  ];
  for (const failure of failures) {
    const { home, rooms, json, status, hook, sweep } = await withMember(t, 't01', 'worker');
    await rooms('tell shop News --to t01');
    await hook('bell');
    await hook('failure', failure);
    await hook('failure', failure);
    await sweep(10 * MINUTE);
    t.false(isConversationRinging(home, 'talk'));
    t.like(await json('ls shop'), [{ state: 'waiting', failure: 'model' }]);
    t.regex(JSON.stringify(await status('shop')), /"stuck".*Correct `tiers`/);
    const told = messagesAfter(home, 'shop', 0).filter(({ to }) => to === 'owner');
    t.deepEqual(
      told.map(({ text }) => /`tiers`.*rooms restart shop T01/.test(text)),
      [true],
    );
  }
});

test("what auto mode blocks is in a worker's item, and in the log for a lead", async (t) => {
  const denial = {
    tool_name: 'Bash',
    tool_input: { command: 'git push -f\n## Result' },
    reason: '[Destructive]',
  };
  const line = 'auto mode blocked Bash git push -f ## Result ([Destructive])';
  const asWorker = await withMember(t, 't01', 'worker');
  t.is(await asWorker.hook('denied', denial), '');
  t.true(asWorker.read('shop', 'T01').includes(line));
  const asLead = await withMember(t, 'lead', 'lead');
  await asLead.hook('denied', denial);
  t.like(messagesAfter(asLead.home, 'shop', 0).at(-1), { to: 'owner', text: `lead: ${line}` });
});
