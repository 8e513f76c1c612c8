// The rest of the command line, run on the terminal so that it can ask and print as it always does.
import { oneOf, PROGRAMS } from '../../src/agents/registry.ts';
import { roomsCommand } from '../../src/base/install.ts';
import type { Dashboard } from '../dashboard.ts';
import { type Binding, bind, type Group } from './binding.ts';
import { handOver, runCommand, wordsOf } from './hand-over.ts';
import { A_ROOM, ANYWHERE } from './scopes.ts';

export const commandKeys: Group = {
  title: 'Commands',
  bindings: [
    bind({
      keys: ['D'],
      label: 'Try the demo, with scripted agents',
      on: {
        name: 'an empty dashboard',
        find: ({ snapshot }) => snapshot.get().rooms.length === 0 || undefined,
      },
      hint: 'demo',
      run: (app) => handOver(app, { argv: roomsCommand('demo'), env: app.context.home.env }),
    }),
    bind({
      keys: [':open'],
      label: 'Open a seat: a standing agent',
      on: A_ROOM,
      run: (app, { room }) =>
        askThenRun(app, `Open a seat in ${room.name}`, 'Its name', (text) => [
          'open',
          room.name,
          ...wordsOf(text),
        ]),
    }),
    bind({
      keys: [':invite'],
      label: 'Invite a member from another machine',
      on: A_ROOM,
      run: (app, { room }) =>
        askThenRun(app, `Invite to ${room.name}`, 'Its name', (text) => [
          'invite',
          room.name,
          ...wordsOf(text),
        ]),
    }),
    bind({
      keys: [':check'],
      label: 'Check the team file',
      on: A_ROOM,
      run: (app, { room }) => runCommand(app, ['check', room.name]),
    }),
    plain('Doctor: check the set-up', 'doctor'),
    plain('List the targets', 'targets'),
    plain('Install: put rooms on the PATH', 'install'),
    bind({
      keys: [':connect'],
      label: 'Connect an agent program',
      on: ANYWHERE,
      run: (app) =>
        askThenRun(app, 'Connect', oneOf(PROGRAMS, 'name'), (text) => [
          'connect',
          ...wordsOf(text),
        ]),
    }),
  ],
};

function plain(label: string, command: string): Binding {
  return bind({
    keys: [`:${command}`],
    label,
    on: ANYWHERE,
    run: (app) => runCommand(app, [command]),
  });
}

function askThenRun(
  app: Dashboard,
  title: string,
  hint: string,
  words: (text: string) => string[],
): void {
  app.overlays.form({
    title,
    verb: 'run',
    docked: true,
    fields: [{ name: 'text', label: '', hint, required: true }],
    submit: ({ text }) => runCommand(app, words(text)),
  });
}
