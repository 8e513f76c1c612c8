import test from 'ava';
import { lead, withRoom, withSamples } from '../support/in-process.ts';

async function withSignedPrd(t) {
  const world = await withRoom(t, '--feature');
  await world.rooms('add shop Build --acc works --in PRD.md');
  await t.throwsAsync(world.rooms('prd shop review'), { message: /not signed/ });
  world.rewrite('shop', 'PRD', (text) => text.replace('Lead:', 'Lead: lead, today'));
  return { ...world, asLead: world.as(lead('shop')) };
}

test('nothing is built until the owner agrees the PRD', async (t) => {
  const { rooms, asLead, json, status, read } = await withSignedPrd(t);
  await t.throwsAsync(asLead('set shop T01 state=doing --force'), { message: /before the PRD/ });
  await t.throwsAsync(asLead('done shop T01 --force'), { message: /before the PRD/ });
  await t.throwsAsync(asLead('set shop PRD status=agreed --force'), { message: /owner's answer/ });
  t.regex(await asLead('prd shop review'), /^D01/);
  t.regex(await asLead('prd shop review'), /^D01/);
  t.like(await json('inbox'), [{ kind: 'prd', holds: ['T01'] }, undefined]);
  await t.throwsAsync(asLead('answer shop D01 a --quote yes'), { message: /Only the owner/ });

  await rooms('answer shop D01 b');
  t.is((await json('show shop PRD')).fields.status, 'draft');
  await asLead('prd shop review');
  await rooms('answer shop D02 a');
  t.regex(read('shop', 'PRD'), /status: agreed.*Owner: agreed at \d\d:\d\dZ \(D02\)/s);
  t.like(await status('shop'), { ready: ['T01'], warnings: [] });
  await t.throwsAsync(rooms('set shop PRD title=Other --force'), { message: /never changes/ });
});

test('the owner agrees only the text that was put to them', async (t) => {
  const { rooms, asLead, status, rewrite } = await withSignedPrd(t);
  const reword = () => rewrite('shop', 'PRD', (text) => text.replace('## Purpose\n', '$&More.\n'));
  await asLead('prd shop review');
  reword();
  await t.throwsAsync(rooms('answer shop D01 a'), { message: /changed after D01/ });
  await asLead('prd shop review');
  t.deepEqual((await status('shop')).cards, ['D02']);
  await rooms('answer shop D02 a');
  rewrite('shop', 'PRD', (text) => text.replace(/\n/g, '\r\n'));
  t.deepEqual((await status('shop')).warnings, []);
  rewrite('shop', 'PRD', (text) => text.replace('More.', 'Much more.'));
  t.regex((await status('shop')).warnings.join(), /no longer matches/);
});

test('a card answered in its file unlocks nothing', async (t) => {
  const { asLead, status, rewrite } = await withSignedPrd(t);
  await asLead('prd shop review');
  rewrite(
    'shop',
    'D01',
    (text) => `${text.replace('status: open', 'status: final')}a · human · 10:00`,
  );
  const { ready, warnings } = await status('shop');
  t.deepEqual(ready, []);
  t.regex(warnings.join(), /D01.*by hand/);
});

test('a long PRD, or one with a loose question, does not go to review', async (t) => {
  const { asLead, rewrite } = await withSignedPrd(t);
  rewrite('shop', 'PRD', (text) => text.replace('## Open questions\n', '$&- How big?\n'));
  await t.throwsAsync(asLead('prd shop review'), { message: /"How big\?" names no record/ });
  rewrite('shop', 'PRD', (text) => text.replace('How big?', `How big? (T01)${'\n'.repeat(100)}`));
  await t.throwsAsync(asLead('prd shop review'), { message: /Cut it to 120/ });
});

test('research before the PRD is short and few', async (t) => {
  const { rooms, json, status } = await withRoom(t, '--feature');
  await t.throwsAsync(rooms('add shop Long --research --cap 5'), { message: /capped at 4/ });
  for (const title of ['One', 'Two', 'Three']) await rooms(`add shop ${title} --research`);
  await t.throwsAsync(rooms('add shop Four --research'), { message: /at most 3/ });
  await t.throwsAsync(rooms('set shop T01 cap_h=9'), { message: /capped at 4/ });
  t.is((await json('show shop T01')).fields.cap_h, '4');
  t.deepEqual((await status('shop')).ready, ['T01', 'T02', 'T03']);
});

test('agreed refinements bind in order, less those they supersede', async (t) => {
  const { rooms, as, json, read } = await withSamples(t);
  const asLead = as(lead('export'));
  const binding = async () => (await json('brief export')).map(({ id }) => id);
  await t.throwsAsync(asLead('rf export new Vague'), { message: /--touches/ });
  await asLead('rf export new Gzip --touches fr1,FR2 --supersedes rf01');
  await asLead('rf export new Euros --touches FR2');
  await asLead('rf export RF02 review');
  t.deepEqual(await binding(), ['PRD', 'RF01']);

  await asLead("rf export RF03 review --quote 'yes, euros'");
  await rooms('answer export D06 a');
  t.deepEqual(await binding(), ['PRD', 'RF02', 'RF03']);
  t.regex(read('export', 'RF02'), /touches: \[FR1, FR2\].*agreed: \S+ by owner, D06 a/s);
  t.regex(read('export', 'D07'), /in chat.*"yes, euros"/);
});

test('a quote on a new refinement agrees nothing, and says how to record it', async (t) => {
  const { json, read } = await withSamples(t);
  const { warning } = await json('rf export new Gzip --touches FR1 --quote yes');
  t.regex(warning, /quote is not recorded.*rooms rf export RF02 review --quote/);
  t.regex(read('export', 'RF02'), /status: draft/);
});
