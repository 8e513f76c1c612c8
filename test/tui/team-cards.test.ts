// The cards that rooms raises itself, whose answers change what may run.
import test from 'ava';
import { openShop } from '../support/shop.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';

test('a team file is approved as it is written, and a budget is raised', async (t) => {
  const { box, add, set, rooms, fields, teamFile } = await openShop(t);
  box.write(teamFile, 'repo:\n  gate: ls *a*b* __c__\n');
  await add();
  await add();
  const screen = await openDashboard(t, box);
  await screen.command('start a worker on every', 'is not approved');
  await screen.shows('repo.gate: "ls *a*b* __c__"');
  await screen.answer('a', 'D01 answered a');

  await set('T01', { cost_usd: '10', state: 'done' });
  await set('BRIEF', { budget_usd: '10' });
  await rooms('sweep');
  await screen.shows('Raise it to $15.00');
  await screen.answer('a', 'D02 answered a');
  await screen.quit();
  t.is((await fields('BRIEF')).budget_usd, '15');
  t.like(JSON.parse(await rooms('check', 'shop', '--json')), { approved: true });
});
