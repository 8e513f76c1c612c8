import { plural } from '../../src/base/text.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import type { Dashboard } from '../dashboard.ts';
import { keyFor } from '../terminal/keymap.ts';
import { reportStarts } from './agents.ts';
import { bind, type Group } from './binding.ts';
import { attach } from './hand-over.ts';
import { openNewRoomForm } from './new-room.ts';
import { call, perform } from './perform.ts';
import { A_ROOM, ANYWHERE, onEntry } from './scopes.ts';

const isClosed = ({ room }: RoomView) =>
  Boolean(room.brief.closed) &&
  `${room.name} is closed. Reopen it from the palette (${keyFor(':')}).`;
const isPaused = ({ room }: RoomView) =>
  Boolean(room.brief.paused) && `${room.name} is paused. Press ${keyFor('p')} to resume it.`;

export const roomKeys: Group = {
  title: 'Rooms',
  bindings: [
    bind({
      keys: ['Enter'],
      label: 'Do the one thing that gets it moving',
      hint: ({ view }) => view.remedy?.label.toLowerCase(),
      on: onEntry('alarm', 'a stuck room'),
      keyOnly: true,
      run(app, { view }) {
        const member = view.remedy?.member;
        if (view.remedy?.kind === 'up') return bringUp(app, [view.room.name], member);
        return member ? attach(app, { room: view.room.name, member }) : wake(app, view);
      },
    }),
    bind({
      keys: ['Enter'],
      label: 'Bring them back',
      hint: 'bring back',
      on: onEntry('lost', 'lost sessions'),
      keyOnly: true,
      run: (app, { sessions }) => bringUp(app, [...new Set(sessions.map(({ room }) => room))]),
    }),
    bind({
      keys: ['N'],
      label: 'New room',
      hint: (_, { nav }) => (!nav.list.selected || nav.pane.get() === 'rooms') && 'new room',
      on: ANYWHERE,
      run: openNewRoomForm,
    }),
    bind({
      keys: ['p'],
      label: 'Pause or resume the room',
      hint: ({ room }, { nav }) =>
        (room.brief.paused && 'resume') ||
        ((nav.pane.get() === 'rooms' || nav.list.selected?.kind === 'room') && 'pause'),
      on: A_ROOM,
      unless: isClosed,
      run: (app, { room }) =>
        room.brief.paused ? resume(app, room.name) : pause(app, room.name, false),
    }),
    bind({ keys: ['w'], label: 'Wake the lead', on: A_ROOM, unless: isClosed, run: wake }),
    bind({
      keys: [':pause-now'],
      label: 'Pause the room now, interrupting everyone',
      on: A_ROOM,
      unless: isClosed,
      run: (app, { room }) => pause(app, room.name, true),
    }),
    bind({ keys: [':close'], label: 'Close the room', on: A_ROOM, unless: isClosed, run: close }),
    bind({
      keys: [':reopen'],
      label: 'Reopen the room',
      on: A_ROOM,
      unless: ({ room }) => !room.brief.closed && `${room.name} is open.`,
      async run(app, { room: { name: room } }) {
        await call(app, `Reopening ${room}`, 'reopenRoom', { room });
        app.status.say(`${room} is open again.`);
      },
    }),
    bind({
      keys: [':delete'],
      label: 'Delete the room',
      on: A_ROOM,
      run: (app, { room: { name: room } }) =>
        app.overlays.confirm(
          `Delete ${room}?`,
          'Its sessions, worktrees and branches go, unless it has work that has not landed.',
          'Delete it',
          async () => {
            await call(app, `Deleting ${room}`, 'deleteRoom', { room });
            app.status.say(`${room} is deleted.`);
          },
        ),
    }),
    bind({
      keys: [':up'],
      label: "Up: start the room's seats and lost sessions",
      on: A_ROOM,
      unless: (view) => isClosed(view) || isPaused(view),
      run: (app, { room }) => bringUp(app, [room.name]),
    }),
    bind({
      keys: [':down'],
      label: "Down: stop all the room's sessions",
      on: A_ROOM,
      run: (app, { room: { name: room } }) =>
        app.overlays.confirm(
          `Stop every session in ${room}?`,
          '"Up" in the palette brings them back.',
          'Stop them',
          async () => {
            const stopped = await call(app, `Stopping ${room}`, 'down', { room });
            app.status.say(`${plural(stopped.length, 'session')} stopped.`);
          },
        ),
    }),
  ],
};

async function wake(app: Dashboard, { room: { name: room } }: RoomView): Promise<void> {
  await call(app, `Waking the lead of ${room}`, 'wakeLead', { room });
  app.status.say(`The lead of ${room} is looking at it.`);
}

async function pause(app: Dashboard, room: string, now: boolean): Promise<void> {
  await call(app, `Pausing ${room}`, 'pauseRoom', { room, now });
  app.status.say(`${room} is paused. Press ${keyFor('p')} to resume it.`);
}

async function resume(app: Dashboard, room: string): Promise<void> {
  await call(app, `Resuming ${room}`, 'resumeRoom', { room });
  app.status.say(`${room} is resumed.`);
}

async function bringUp(app: Dashboard, rooms: string[], member?: string): Promise<void> {
  const attempts = await perform(app, { label: 'Bringing sessions up' }, (verbs, context) =>
    Promise.all(rooms.map((room) => verbs.up(context, { room, member }))),
  );
  reportStarts(app, attempts.flat());
}

function close(app: Dashboard, { room: { name: room } }: RoomView): void {
  app.overlays.form({
    title: `Close ${room}, and stop its sessions?`,
    verb: 'close',
    fields: [
      {
        name: 'outcome',
        label: 'Outcome',
        required: true,
        hint: 'What came of it, for the record',
      },
      {
        name: 'when',
        label: 'Close',
        choices: [
          { value: 'finished', label: 'only if all is finished' },
          { value: 'anyway', label: 'even with work left' },
        ],
      },
    ],
    async submit({ outcome, when }) {
      await call(app, `Closing ${room}`, 'closeRoom', { room, outcome, force: when === 'anyway' });
      app.status.say(`${room} is closed.`);
    },
  });
}
