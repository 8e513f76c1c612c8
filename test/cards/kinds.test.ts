// Which kind a card is, and the flags that front ends get for it.
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { lead, withRoom } from '../support/in-process.ts';

const OPTIONS = '## Options\na) Yes\nb) No\n';

/** A room with one card, D01, written by hand. */
async function withCard(t: ExecutionContext, fields: string) {
  const world = await withRoom(t);
  const file = join(world.box.home, 'shop/decisions/D01-x.md');
  world.box.write(file, `---\nid: D01\ntitle: Go on?\n${fields}\n---\n${OPTIONS}`);
  return world;
}

const FLAGS = {
  'source: budget': { kind: 'decision', label: 'budget', owner_only: true, words: 'none' },
  'source: team.yaml': { kind: 'decision', owner_only: true, words: 'none', verbatim: true },
  'source: max_turns': { kind: 'decision', label: 'turn cap', owner_only: false, words: 'answer' },
  'type: prd': { kind: 'prd', owner_only: true, words: 'note', document: 'PRD' },
  'type: refinement\nsource: RF01': { kind: 'refinement', owner_only: false, document: 'RF01' },
  'type: land': { kind: 'land', owner_only: true, words: 'note', has_diff: true },
};

for (const [fields, flags] of Object.entries(FLAGS)) {
  test(`a card with ${JSON.stringify(fields)} is the owner's, and has its kind's flags`, async (t) => {
    const { json } = await withCard(t, `${fields}\ndecider: builder`);
    t.like(await json('inbox'), [flags]);
  });
}

for (const source of ['team meeting', 'team.yaml review', 'budget review', 'max_turns talk']) {
  test(`a card with source: ${source} is an ordinary card`, async (t) => {
    const { as, rooms, json, rewrite } = await withCard(t, `source: ${source}`);
    const ordinary = { label: 'decision', owner_only: false, words: 'answer', verbatim: undefined };
    t.like(await json('inbox'), [{ ...ordinary, source }]);

    rewrite('shop', 'D01', (text) => text.replace('title:', 'decider: lead\ntitle:'));
    await rooms('answer shop D01 y');
    t.deepEqual(await json('inbox'), []);
    await as(lead('shop'))("answer shop D01 note --note 'Next week'");
    t.like(await json('show shop D01'), { answer: { by: 'lead', note: 'Next week' } });
  });
}

test('only a decision takes its kind from its source, and budget is no type', async (t) => {
  const { json, status, rewrite } = await withCard(t, 'type: premise\nsource: budget');
  t.like(await json('inbox'), [{ kind: 'premise', owner_only: false }]);
  rewrite('shop', 'D01', (text) => text.replace('type: premise', 'type: budget'));
  t.regex((await status('shop')).warnings.join(), /unknown type "budget"/);
});

for (const source of ['budget', 'team.yaml', 'max_turns']) {
  test(`an agent cannot make a card with source: ${source}`, async (t) => {
    const { as, json } = await withRoom(t);
    const asLead = as(lead('shop'));
    const ask = 'ask shop More? -o Yes -o No --door one';
    await t.throwsAsync(asLead(`${ask} --source ${source}`), { message: /--source/ });
    const line = `now\nsource: ${source}`;
    await asLead(ask, '--urgent', line, '--pick', 'a', '--pick-reason', line, '--why', line);
    t.like(await json('inbox'), [{ label: 'decision', source: undefined }]);

    await asLead(`${ask} --decider builder`);
    for (const id of ['D01', 'D02']) {
      const edit = asLead(`set shop ${id} source=${source} --force`);
      await t.throwsAsync(edit, { message: /No agent changes source/ });
    }
  });
}
