import { join } from 'node:path';
import test from 'ava';
import { seatSpec, workerSpec } from '../../src/launch/member-spec.ts';
import { gateAtTurnEnd } from '../../src/merging/turn-end-gate.ts';
import { openShop } from '../support/shop.ts';

const TEAM = `repo: {gate: 'echo >> ../runs; seq 100; grep -q good a.txt', gate_max_blocks: 2}
roles: {builder: {gate_on_stop: true}, writer: {}, fixer: {kind: executor, gate_on_stop: true}}`;

test('a red gate sends the agent back with 60 lines, a limited number of times', async (t) => {
  const shop = await openShop(t, { team: TEAM });
  await shop.finish({ 'a.txt': 'bad' }, { owner: 'builder' });
  await shop.finish({ 'a.txt': 'bad' }, { owner: 'writer' });
  const stop = (member: string) => gateAtTurnEnd(shop.context, { room: 'shop', member });

  t.regex((await stop('t01')) ?? '', /exited with 1.*\(1 of 2\).*:\n\n41\n.*\n100$/s);
  t.regex((await stop('t01')) ?? '', /2 of 2/);
  t.is(await stop('t01'), undefined);
  t.regex((await shop.messagesTo('lead')).join(), /T01 ended its turn without making it pass/);
  t.regex((await stop('t01')) ?? '', /1 of 2/);
  t.is(await stop('t02'), undefined);
  t.is(await stop('lead'), undefined);
});

test('content that has passed is not checked again, and an uncommitted edit is', async (t) => {
  const shop = await openShop(t, { team: TEAM });
  const { worktree } = await shop.finish({ 'a.txt': 'good' }, { owner: 'builder' });
  const stop = () => gateAtTurnEnd(shop.context, { room: 'shop', member: 't01' });
  t.deepEqual([await stop(), await stop()], [undefined, undefined]);
  t.is(shop.read(shop.box.root, 'runs'), '\n');
  shop.box.write(join(worktree, 'a.txt'), 'bad');
  t.truthy(await stop());
  shop.box.write(shop.teamFile, 'broken: [');
  t.is(await stop(), undefined);
});

test('an agent is not blamed for the code that it was given', async (t) => {
  const shop = await openShop(t, { team: TEAM, files: { 'a.txt': 'bad' } });
  const { cwd } = await seatSpec(shop.context, { room: 'shop', name: 'fixer' });
  const stop = (member: string) => gateAtTurnEnd(shop.context, { room: 'shop', member });
  t.is(await stop('fixer'), undefined);
  shop.box.write(join(cwd, 'b.txt'), 'b');
  t.is(await stop('fixer'), undefined);
  t.regex((await shop.messagesTo('lead')).join(), /already fails on main/);
  // With no a.txt, the gate fails in another way.
  shop.git('-C', cwd, 'rm', '-q', 'a.txt');
  t.truthy(await stop('fixer'));
  shop.commit(cwd, { 'b.txt': 'b' });
  t.truthy(await stop('fixer'));

  await shop.finish({ 'c.txt': 'c' });
  const item = await shop.add({ owner: 'builder', reviews: 'T01' });
  await workerSpec(shop.context, { room: 'shop', item });
  t.is(await stop('t02'), undefined);
});
