// Ways in which a confused agent might come to decide what is the owner's.
import test from 'ava';
import { lead, withRoom, withSamples, worker } from '../support/in-process.ts';

const TWO = '-o Yes -o No';

test("a team's card cannot be made into one that agrees the PRD", async (t) => {
  const { as, json, rewrite } = await withRoom(t, '--feature');
  const asLead = as(lead('shop'));
  await asLead(`ask shop Library? ${TWO} --decider builder`);
  for (const field of ['type=prd', 'type=refinement', 'type=land', 'source=budget']) {
    await t.throwsAsync(asLead(`set shop D01 ${field} --force`), { message: /No agent changes/ });
  }
  rewrite('shop', 'D01', (text) => text.replace('type: decision', 'type: prd'));
  await t.throwsAsync(asLead('answer shop D01 a'), { message: /Only the owner answers/ });
  t.like(await json('show shop PRD'), { fields: { status: 'draft' } });
});

test("the owner's answer is not superseded by a call of the team", async (t) => {
  const { rooms, as } = await withSamples(t);
  await rooms('answer export D02 b');
  const again = `ask export Flag? ${TWO} --supersedes D02`;
  await t.throwsAsync(as(lead('export'))(`${again} --decider lead`), { message: /the owner's/ });
  t.regex(await as(lead('export'))(`${again} --door one`), /in the owner's inbox/);
});

test('ROOMS_AS cannot sign an answer as the owner', async (t) => {
  const { home, as, json } = await withSamples(t);
  home.env.ROOMS_AS = 'Human';
  await as(worker('export', 't02'))('answer export D05 a');
  t.like(await json('show export D05'), { answer: { by: 't02' } });
});

test("a worker neither rewords the owner's card nor drops an item", async (t) => {
  const { as, json } = await withSamples(t);
  const asWorker = as(worker('export', 't02'));
  for (const line of ['D03 title=Other?', 'D02 blocks=', 'T02 state=dropped']) {
    await t.throwsAsync(asWorker(`set export ${line} --force`), { message: /^Only the lead/ });
  }
  await asWorker('set export T02 state=blocked');
  t.like(await json('messages export'), [{ to: 'lead', about: 'T02', event: 'blocked' }]);
});

test('the lead cannot withdraw the budget card', async (t) => {
  const { rooms, as, status } = await withRoom(t);
  await rooms('set shop BRIEF budget_usd=0');
  await rooms('sweep');
  await t.throwsAsync(as(lead('shop'))('withdraw shop D01 later'), { message: /Only the owner/ });
  t.like(await status('shop'), { cards: ['D01'] });
});

test('a refinement replaces only those that its card named', async (t) => {
  const { rooms, as } = await withSamples(t);
  const asLead = as(lead('export'));
  await asLead('rf export new Other --touches FR2');
  await asLead('rf export RF02 review');
  await asLead('set export RF02 supersedes=RF01');
  await t.throwsAsync(rooms('answer export D06 a'), { message: /RF02 changed after D06/ });
  await asLead('rf export RF02 review');
  t.regex(await rooms('inbox'), /It replaces RF01\.[\s\S]*rooms show export RF02/);
});

test('a PRD that was marked agreed in its file is reported', async (t) => {
  const { rewrite, status } = await withRoom(t, '--feature');
  rewrite('shop', 'PRD', (text) => text.replace('status: draft', 'status: agreed'));
  t.regex((await status('shop')).warnings.join(), /PRD was marked agreed by hand/);
});
