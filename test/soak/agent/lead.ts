// A lead that does what its skill says, and nothing cleverer. It acts only when it is woken.
import { choiceOn } from '../../../demo/story/lead.ts';
import { isUndecided } from '../../../src/room/card.ts';
import { isOpen, workerOf } from '../../../src/room/item.ts';
import { isActive } from '../../../src/room/room.ts';
import { uniqueText } from '../journal.ts';
import type { Part } from './part.ts';
import { ONE_MORE_STEP } from './worker.ts';

export async function lead(part: Part): Promise<void> {
  if (!isActive((await part.agent.look()).room)) return;
  for (const duty of [plan, judge, lookAfterWorkers, staff, wrapUp]) await duty(part);
}

/** Adds what is missing. It goes by titles, since an `add` that is killed may use up an id. */
async function plan(part: Part): Promise<void> {
  const { items, workers } = part.settings;
  for (let number = 1; number <= items; number++) {
    const { room } = await part.agent.look();
    if (room.problems.length > 0) return;
    const idOf = (other: number) => room.items.find(({ title }) => title === `Part ${other}`)?.id;
    let id = idOf(number);
    if (!id) {
      const earlier = part.oneIn(2, `${number} depends`) && idOf(number - workers);
      const text = uniqueText('goal');
      const terms = ['--acc', text, '--in', 'README.md', ...(earlier ? ['--dep', earlier] : [])];
      id = await part.write(text, 'add', `Part ${number}`, ...terms);
    }
    const question = `Which way for part ${number}?`;
    if (id && number % 2 === 0 && !room.cards.some(({ title }) => title === question)) {
      const text = uniqueText('why');
      const terms = ['-o', 'Left', '-o', 'Right', '--door', 'one', '--blocks', id];
      await part.write(text, 'ask', question, ...terms, '--why', text);
    }
  }
}

async function judge(part: Part): Promise<void> {
  const { room } = await part.agent.look();
  for (const { id, doc } of room.items.filter(({ state }) => state === 'review')) {
    if (part.oneIn(4, `${id} goes back`) && !doc.text.includes(ONE_MORE_STEP)) {
      await part.write(ONE_MORE_STEP, 'review', id, '--changes', ONE_MORE_STEP);
    } else await part.write('merged into', 'merge', id);
  }
}

async function lookAfterWorkers(part: Part): Promise<void> {
  const { room, activity } = await part.agent.look();
  for (const item of room.items.filter(({ state }) => state === 'doing')) {
    const session = activity.sessions.find(({ member }) => member === workerOf(item));
    if (!session || session.state === 'not_open') {
      await part.rooms(
        'restart',
        item.id,
        ...(part.oneIn(3, `${item.id} anew`) ? ['--fresh'] : []),
      );
    } else if (session.silent) await part.tell('--item', item.id);
  }
}

async function staff(part: Part): Promise<void> {
  const { plan, activity } = await part.agent.look();
  const queued = activity.sessions.filter(({ queued }) => queued).map(({ member }) => member);
  if (plan.startable.some((item) => !queued.includes(workerOf(item)))) {
    await part.rooms('spawn', '--ready');
  }
}

async function wrapUp(part: Part): Promise<void> {
  const { room } = await part.agent.look();
  const isPlanned = room.items.length >= part.settings.items && room.problems.length === 0;
  if (!isPlanned || room.items.some(isOpen) || room.cards.some(isUndecided)) return;
  const landing = room.cards.findLast(({ type }) => type === 'land');
  if (!landing || choiceOn(room, landing.id) !== 'a') await part.rooms('land');
  else if (await part.rooms('status')) await part.rooms('close', 'It has landed');
}
