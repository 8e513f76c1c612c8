import test from 'ava';
import { answerCard } from '../../src/actions/cards/answer.ts';
import { lead, withRoom, withSamples, worker } from '../support/in-process.ts';

const TWO = '-o Yes -o No';
const OUTSIDE = { kind: 'outside' };

test('each kind of card goes where it should', async (t) => {
  const { rooms, status, json } = await withRoom(t);
  t.regex(
    await rooms("ask shop Flag? -o --json -o '--format json' --door one"),
    /^D01: in the owner's inbox/,
  );
  t.regex(
    await rooms(`ask shop Sort? ${TWO} --default B --due 90m`),
    /^D02: going ahead with b in 1h 30m/,
  );
  t.regex(await rooms(`ask shop Library? ${TWO} --decider builder`), /^D03: the team's call/);
  t.regex(await rooms('ask shop Nightly? --premise'), /^P01/);
  t.regex(await rooms("ask shop Token --todo --steps 'run `a`' --steps 'run `b`'"), /^A01/);
  t.regex(await rooms('ask shop Which? --text'), /^A02/);
  t.like(await status('shop'), { cards: ['A01', 'A02', 'D01', 'P01'], going_ahead: ['D02'] });
  t.like(await json('inbox'), [
    { kind: 'todo', steps: ['run `a`', 'run `b`'] },
    { kind: 'ask', free_text: true },
    { hard_to_undo: true, options: [{ label: '--json' }, { label: '--format json' }] },
  ]);
});

const BAD_CARDS = {
  [`${TWO}`]: /needs --default/,
  '-o Only --door one': /two to five/,
  [`${TWO} ${TWO} ${TWO} --door one`]: /two to five/,
  [`-o ${'x'.repeat(81)} -o No --door one`]: /over 80/,
  [`${TWO} --default c`]: /no option/,
  [`${TWO} --default a --due soon`]: /no length of time/,
  [`${TWO} --default a --door one`]: /Only a reversible/,
  [`${TWO} --door three`]: /one or two/,
  '--todo': /--steps/,
  '--premise --text': /one kind/,
  '--premise --blocks T09': /No T09/,
};

test('a card that makes no sense is refused, and uses up no id', async (t) => {
  const { rooms } = await withRoom(t);
  for (const [flags, message] of Object.entries(BAD_CARDS)) {
    await t.throwsAsync(rooms(`ask shop Well? ${flags}`), { message }, flags);
  }
  t.regex(await rooms(`ask shop Well? ${TWO} --door one`), /^D01/);
});

test('an answer is recorded, frees its items and tells the lead', async (t) => {
  const { rooms, json, status, read } = await withSamples(t);
  await t.throwsAsync(rooms('answer export D02 c'), { message: /no option of D02. Choose a or b/ });
  await rooms("answer export d02 B --note 'after the release'");
  t.regex(read('export', 'D02'), /^b · human · \d\d:\d\d · note: "after the release"$/m);
  t.like(await status('export'), { cards: ['A01'], held: [] });
  t.like(await json('messages export'), [
    { from: 'owner', to: 'lead', kind: 'decision' },
    undefined,
  ]);
  t.is((await json('show export D02')).answer.by_hand, false);
  await rooms("answer search A01 'the ones with filters'");
  t.like(await json('show search A01'), {
    answer: { choice: 'note', note: 'the ones with filters' },
  });
});

test('of two answers at once one stands, and the loser is told', async (t) => {
  const { contextOf, json } = await withSamples(t);
  const answer = (choice) => answerCard(contextOf(), { room: 'export', id: 'D02', choice });
  const outcomes = await Promise.all([answer('a'), answer('b')]);
  t.deepEqual(outcomes.map(({ already }) => already).sort(), [false, true]);
  t.is(outcomes[0].choice, outcomes[1].choice);
  t.is((await json('messages export')).length, 1);
});

test('a card that changed is not answered, and a repeated request is answered once', async (t) => {
  const { contextOf, json, rewrite } = await withSamples(t);
  const [{ version }] = await json('inbox');
  const card = { room: 'export', id: 'D02', choice: 'a' };
  rewrite('export', 'D02', (text) => text.replace('a) --json', 'a) --yaml'));
  await t.throwsAsync(answerCard(contextOf(), { ...card, ifMatch: version }), {
    message: /changed/,
  });
  const send = () => answerCard({ ...contextOf(), requestId: 'tap-1' }, card);
  t.is((await send()).receipt_id, (await send()).receipt_id);
});

test('"not yet" tells the lead and leaves the task open', async (t) => {
  const { rooms, json, status } = await withSamples(t);
  await rooms('answer export A01 b');
  t.like(await status('export'), { cards: ['D02', 'A01'], warnings: [] });
  t.regex((await json('messages export'))[0].text, /Not yet/);
  await rooms('answer export A01 a');
  t.deepEqual((await status('export')).cards, ['D02']);
});

test('a question moves a card to the lead until it replies', async (t) => {
  const { rooms, as, json, status } = await withSamples(t);
  await t.throwsAsync(as(lead('export'))('answer export D02 --reply no'), {
    message: /no question/,
  });
  await rooms("answer export D02 --question 'Is it stable?'");
  t.like(await status('export'), { cards: ['A01'], held: ['T02'] });
  await as(lead('export'))('answer export D02 --reply Yes');
  t.like((await json('inbox'))[0].thread.slice(2), [
    { kind: 'Q', text: 'Is it stable?' },
    { by: 'lead', text: 'Yes' },
  ]);
});

test('cards are stopped, withdrawn and superseded', async (t) => {
  const { rooms, json, status } = await withSamples(t);
  await rooms('answer export D03 --stop');
  await rooms("withdraw export A01 'found one'");
  await rooms('ask export Again? --premise --supersedes D02');
  t.like(await status('export'), { cards: ['D03', 'P02'], going_ahead: [], held: [] });
  t.like(await json('show export A01'), {
    fields: { status: 'superseded' },
    answer: { note: 'found one' },
  });
  await t.throwsAsync(rooms('answer export A01 a'), { message: /withdrawn/ });
});

test("only the lead relays the owner's answer, with their words, and the record says so", async (t) => {
  const { as, read } = await withSamples(t);
  for (const actor of [OUTSIDE, worker('export', 't02'), lead('search')]) {
    await t.throwsAsync(as(actor)('answer export D02 a --quote yes'), {
      message: /owner's to answer/,
    });
  }
  await t.throwsAsync(as(lead('export'))('answer export D02 a'), { message: /--quote/ });
  await as(lead('export'))("answer export D02 a --quote 'take the short one'");
  t.regex(read('export', 'D02'), /a · human · .* relayed by the lead · "take the short one"/);
  await as(worker('export', 't02'))('answer export D05 b');
  t.regex(read('export', 'D05'), /^b · t02 · /m);
});

test('no agent takes a decision from the owner by another command', async (t) => {
  const { as, read } = await withSamples(t);
  const before = read('export', 'D03');
  for (const field of ['decider=lead', 'status=final', 'door=one', 'default=b', 'due=1m']) {
    await t.throwsAsync(as(lead('export'))(`set export D03 ${field} --force`), {
      message: /No agent changes/,
    });
  }
  t.is(read('export', 'D03'), before);
  const builder = as(worker('export', 't02'));
  await t.throwsAsync(builder('ask export Well? --premise'), { message: /rooms need/ });
  await t.throwsAsync(builder('set export D05 decider=human'), { message: /Only the lead/ });
  await t.throwsAsync(builder('withdraw export D02 no'), { message: /Only the lead/ });
  await t.throwsAsync(builder('close export over --force'), { message: /lead or the owner/ });
  await t.throwsAsync(as(lead('export'))('set export BRIEF budget_usd=999'), {
    message: /Only the owner/,
  });
});

test('an answer that is only in the file is reported, and the owner can confirm it', async (t) => {
  const { rooms, status, rewrite, json } = await withRoom(t);
  await rooms('ask shop Nightly? --premise');
  rewrite(
    'shop',
    'P01',
    (text) => `${text.replace('status: open', 'status: final')}a · human · 10:00\n`,
  );
  t.regex((await status('shop')).warnings.join(), /P01 was answered by hand/);
  t.regex(await rooms('show shop P01'), /answered by hand/);
  t.false((await json('messages shop')).some(({ to }) => to === 'lead'));
  await rooms('answer shop P01 b');
  t.deepEqual((await status('shop')).warnings, []);
});

test('ROOMS_HUMAN names the owner, and ROOMS_AS gives no rights', async (t) => {
  const { box, as, rooms, status, read, rewrite } = await withSamples(t);
  Object.assign(box.env, { ROOMS_HUMAN: 'maintainer', ROOMS_AS: 'owner' });
  rewrite('export', 'D05', (text) => text.replace('decider: builder', 'decider: Maintainer'));
  t.true((await status('export')).cards.includes('D05'));
  await t.throwsAsync(as(OUTSIDE)('answer export D05 a'), { message: /owner's/ });
  await rooms('answer export D05 a');
  t.regex(read('export', 'D05'), /^a · maintainer · /m);
});
