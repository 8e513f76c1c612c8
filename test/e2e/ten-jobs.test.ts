// Ten jobs beside a feature, with the real Claude Code as each worker and the sweeper as their lead.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { answerCard } from '../../src/actions/cards/answer.ts';
import { isUndecided } from '../../src/room/card.ts';
import { loadRoom } from '../../src/room/load.ts';
import { withClaude } from '../support/claude.ts';
import { inProcess } from '../support/in-process.ts';
import { bash, say } from '../support/model.ts';
import { until } from '../support/until.ts';

const PLAIN = ['apples', 'beans', 'carrots', 'dates', 'eggs', 'figs', 'grapes'];
const RIVALS = ['tea', 'coffee'];
const JOBS = [...PLAIN, 'kale', ...RIVALS];
const HANG_MS = 600_000;

const work = (script: string) => [
  bash(
    `${script} && git add -A && git commit -qm Work && rooms done . T01 --done ok --next "none (small)" --tick all`,
  ),
  say('Done.'),
];

test('ten jobs reach main with one yes each, though one fails the gate and two conflict', async (t) => {
  t.timeout(2 * HANG_MS);
  const { box, model, repo } = await withClaude(t);
  box.env.ROOMS_SWEEPER = undefined;
  const { home, rooms, contextOf } = await inProcess(t, box);
  box.write(join(repo, '.rooms/team.yaml'), 'repo: {gate: "! grep -qs rotten kale"}');
  box.write(join(repo, 'drink'), 'water\n');
  box.git(repo, 'add', '.');
  box.git(repo, 'commit', '-m', 'Open the shop');
  await rooms('check --approve');

  for (const name of PLAIN) model.agent(`${name}/t01`).script(...work(`echo fresh > ${name}`));
  model
    .agent('kale/t01')
    .script(...work('echo rotten > kale'))
    .when(/The gate `! grep.*` (exited|failed)/, ...work('echo fresh > kale'));
  for (const name of RIVALS) {
    model
      .agent(`${name}/t01`)
      .script(...work(`echo ${name} > drink`))
      .when(/git merge main/, ...work('git merge -Xours main && echo both > drink'));
  }
  model.agent('feature/t01').script(...work('echo fresh > feature'));
  await rooms('new feature Feature');
  await rooms('do Feature');
  for (const name of JOBS) await rooms(`do ${name} --apart`);

  const jobs = () => Promise.all(JOBS.map((name) => loadRoom(home, name)));
  const openCards = async () =>
    (await jobs()).flatMap(({ name, cards }) =>
      cards.filter(isUndecided).map(({ id }) => ({ room: name, id, choice: 'a' })),
    );
  const cardsOnceThereAre = (count: number) =>
    until(
      `${count} cards`,
      async () => {
        const cards = await openCards();
        return cards.length === count ? cards : undefined;
      },
      HANG_MS,
    );

  // One of the rivals waits behind the other.
  for (const yes of await cardsOnceThereAre(9)) await answerCard(contextOf(), yes);
  for (const yes of await cardsOnceThereAre(1)) await answerCard(contextOf(), yes);
  await until(
    'the jobs to close',
    async () => (await jobs()).every(({ brief }) => brief.closed),
    HANG_MS,
  );

  t.deepEqual(
    (await jobs()).map(({ brief, cards }) => [brief.closed?.outcome, cards.length]),
    JOBS.map(() => ['Landed', 1]),
  );
  t.deepEqual(
    [...PLAIN, 'kale', 'drink'].map((file) => readFileSync(join(repo, file), 'utf8')),
    [...PLAIN.map(() => 'fresh\n'), 'fresh\n', 'both\n'],
  );
  t.regex(model.agent('kale/t01').heard, /The gate `! grep/);

  await rooms('merge feature T01');
  await rooms('land feature');
  await rooms('land apples --undo');
  t.regex(await rooms('answer feature D01 a'), /Landed on main/);

  // The sweeper also sees a yes through in a closed room.
  await answerCard(contextOf(), { room: 'apples', id: 'D02', choice: 'a' });
  const undo = async () => (await loadRoom(home, 'apples')).cards.at(-1)?.doc.field('landed');
  await until('the undo', undo, HANG_MS);
  t.deepEqual(
    ['apples', 'feature'].map((file) => existsSync(join(repo, file))),
    [false, true],
  );
  t.is(box.git(repo, 'status', '--porcelain'), '');
  await rooms('close feature Shipped');
});
