import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';
import { tell } from '../../src/actions/rooms/tell.ts';
import { startLead } from '../../src/actions/sessions/lead.ts';
import type { Actor } from '../../src/change/actor.ts';
import { LEAD, withRoom } from '../support/claude-room.ts';
import { bash, hold, say } from '../support/model.ts';

const WRITERS = ['t01', 't02', 't03', 't04'];

test('200 messages reach a lead that is busy, idle, in a dialog and killed, in order', async (t) => {
  const { box, claude, context, lead, startIdleLead, messages } = await withRoom(t, []);
  const settle = () => box.rooms('state', 'export', 'lead', '--wait-for', 'settled');
  /** Four writers at once, five messages each. The pauses spread them over the lead's hooks. */
  const burst = (pauseMs = 0) =>
    Promise.all(
      WRITERS.map(async (member) => {
        const actor: Actor = { kind: 'member', room: 'export', member, role: 'worker' };
        for (let count = 0; count < 5; count++) {
          await tell({ ...context, actor }, { room: 'export', text: 'News. '.repeat(60) });
          await sleep(pauseMs);
        }
      }),
    );
  const idsIn = (text: string) =>
    [...text.matchAll(/\[rooms export #(\d+)\]/g)].map(([, id]) => Number(id));
  const posted = () =>
    messages()
      .filter(({ from }) => WRITERS.includes(from))
      .map(({ id }) => id);
  await startIdleLead();

  for (const pauseMs of [0, 250]) {
    await burst(pauseMs);
    await settle();

    const busy = hold(bash('echo one'));
    lead.script(busy.step, bash('echo two'), bash('npm publish'), say('Published.'));
    await burst();
    await busy.reached();
    await burst();
    busy.release();
    await claude.reaches('export/lead', 'waiting');
    await claude.shows(LEAD, 'Do you want to proceed?');
    await burst();
    claude.press(LEAD, 'Escape');
    await lead.hears(`#${posted().at(-1)}]`);
    await settle();
  }
  t.deepEqual(idsIn(lead.heard), posted(), 'each exactly once while nothing has crashed');

  const safe = posted();
  const doomed = hold();
  lead.script(doomed.step);
  await burst();
  await doomed.reached();
  await claude.crash(LEAD);
  await burst();
  const callsBefore = lead.requests.length;
  await startLead(context, { room: 'export' });
  await lead.hears(`#${posted().at(-1)}]`);
  await settle();

  const afterKill = idsIn(
    lead.requests
      .slice(callsBefore)
      .map(({ news }) => news)
      .join(),
  );
  t.is(posted().length, 200);
  t.deepEqual([...new Set(afterKill)], posted().slice(safe.length), 'only the unread are repeated');
  t.deepEqual([...new Set(idsIn(lead.heard))], posted());
});
