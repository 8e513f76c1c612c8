import { plural } from '../../src/base/text.ts';
import { pairingPage } from '../present/pairing.ts';
import { keyFor } from '../terminal/keymap.ts';
import { bind, type Group } from './binding.ts';
import { runCommand } from './hand-over.ts';
import { call } from './perform.ts';
import { ANYWHERE } from './scopes.ts';

export const phoneKeys: Group = {
  title: 'Phone',
  bindings: [
    bind({
      keys: ['P'],
      label: 'Pair a phone, starting the page if need be',
      on: ANYWHERE,
      async run(app) {
        const pairing = await call(app, 'Starting the page', 'pairPhone', {});
        app.overlays.page((width, height) => pairingPage(pairing, width, height));
      },
    }),
    bind({
      keys: [':stop-page'],
      label: 'Stop the phone page',
      on: ANYWHERE,
      run: (app) =>
        app.overlays.confirm(
          'Stop the phone page?',
          `Phones stay paired, and ${keyFor('P')} starts it again.`,
          'Stop it',
          async () =>
            app.status.say((await call(app, 'Stopping the page', 'stopPages', {})).summary),
        ),
    }),
    bind({
      keys: [':unpair'],
      label: 'Unpair every phone and browser',
      on: ANYWHERE,
      run: (app) =>
        app.overlays.confirm(
          'Unpair every phone and browser?',
          `Each needs a new code from ${keyFor('P')} to get back in.`,
          'Unpair them',
          async () => {
            const { revoked } = await call(app, 'Unpairing', 'unpairPhones', {});
            app.status.say(`Unpaired ${plural(revoked, 'device')}.`);
          },
        ),
    }),
    bind({
      keys: [':service'],
      label: 'Keep the phone page running, as a service',
      on: ANYWHERE,
      run: (app) =>
        app.overlays.confirm(
          'Install the page as a service?',
          'It starts now and at every login, until you run "rooms service uninstall".',
          'Install it',
          () => runCommand(app, ['service', 'install']),
        ),
    }),
  ],
};
