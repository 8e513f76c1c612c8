// Seats in conversation, on the real Claude Code.
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { messagesAfter } from '../../src/messages/log.ts';
import { loadRoom } from '../../src/room/load.ts';
import { withRoom } from '../support/claude-room.ts';
import { hold, say } from '../support/model.ts';
import { until } from '../support/until.ts';

async function withSeats(t: ExecutionContext, team: string) {
  const world = await withRoom(t, []);
  const { box, home } = world;
  box.write(join(box.home, 'export/team.yaml'), team);
  // No lead is started for a message, so the talk is the seats' alone.
  await box.rooms('set', 'export', 'BRIEF', 'lead=none');
  const said = () =>
    messagesAfter(home, 'export', 0)
      .filter(({ quiet }) => !quiet)
      .map(({ from, to, text }) => `${from}>${to} ${text}`);
  const cards = async () => (await loadRoom(home, 'export')).cards;
  return { ...world, said, cards };
}

const RALLY = `
max_turns: 3
roles:
  ping: { kind: executor, next: pong, kickoff: Serve., workdir: { type: project } }
  pong: { kind: executor, next: ping, workdir: { type: project } }
`;

test.serial('two seats that answer each other stop at the cap and raise one card', async (t) => {
  const { box, model, claude, said, cards, tell } = await withSeats(t, RALLY);
  const [ping, pong] = [model.agent('export/ping'), model.agent('export/pong')];
  ping.otherwise = say('Ping.');
  pong.otherwise = say('Pong.');
  const stopsWithCard = async (number: number) => {
    await until(`card ${number}`, async () => (await cards()).length === number);
    await claude.reaches('export/ping', 'idle');
    await claude.reaches('export/pong', 'idle');
    await box.rooms('sweep');
  };

  await box.rooms('up', 'export');
  await stopsWithCard(1);
  t.deepEqual(said(), ['ping>pong Ping.', 'pong>ping Pong.', 'ping>pong Ping.']);
  t.like(await box.json('inbox'), [{ id: 'D01' }]);
  t.is(pong.requests.length, 1);

  await box.rooms('answer', 'export', 'D01', 'a');
  await box.rooms('sweep');
  await stopsWithCard(2);
  t.regex(pong.heard, /#3\] /, 'the message that waited arrives');
  t.is(said().filter((line) => /^p.ng>/.test(line)).length, 6);

  await box.rooms('answer', 'export', 'D02', 'b');
  await box.rooms('sweep');
  t.is(model.requests.length, 6);
  t.is((await cards()).length, 2);

  ping.otherwise = say('NOOP');
  await tell('Enough now.', 'ping');
  await ping.hears('Enough now.');
});

const REVIEWED = `
roles:
  fixer: { kind: executor, workdir: { type: project } }
  critic: { kind: reviewer, workdir: { type: project } }
`;

test.serial(
  'a reviewer overhears and may stay silent, and a busy seat misses nothing',
  async (t) => {
    const { box, model, claude, said, tell } = await withSeats(t, REVIEWED);
    const [fixer, critic] = [model.agent('export/fixer'), model.agent('export/critic')];
    const working = hold(say('Fixed one.'));
    fixer.script(working.step, say('Fixed two.'), say('NOOP'));
    critic.otherwise = ({ news }) => say(news.includes('Fixed two.') ? 'Two has no test.' : 'NOOP');
    await box.rooms('up', 'export');

    await tell('Not for the fixer.', 'critic');
    // Heard in one batch with the rest, it would be the message that the critic replies to.
    await critic.hears('Not for the fixer.');
    await tell('Fix one.', 'fixer');
    await working.reached();
    await tell('Fix two.', 'fixer');
    working.release();

    await fixer.hears('Two has no test.');
    await claude.reaches('export/fixer', 'idle');
    t.deepEqual(said().slice(3), [
      'fixer>owner Fixed one.',
      'fixer>owner Fixed two.',
      'critic>fixer Two has no test.',
    ]);
    t.regex(critic.heard, /Fix one\./);
    t.notRegex(fixer.heard, /Not for the fixer/);
  },
);
