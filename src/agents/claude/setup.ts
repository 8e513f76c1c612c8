import { join } from 'node:path';
import { installRoot } from '../../base/install.ts';
import { setIn } from '../../base/json-text.ts';
import type { Setting, Setup } from '../common/setup.ts';
import { configFolder } from './environment.ts';
import { findings } from './findings.ts';
import { sandboxAccess } from './sandbox.ts';

export const setup: Setup = {
  settings: ({ env }) => [plugin(configFolder(env))],
  nextStep: 'Start or resume Claude Code, and ask it to join a room.',
  findings,
  sandboxAccess,
};

function plugin(folder: string): Setting {
  const marketplace = { source: { source: 'directory', path: installRoot } };
  return {
    file: join(folder, 'settings.json'),
    what: 'the rooms plugin, with its MCP server, hooks and skills',
    edit(text, isWanted) {
      const known = setIn(
        text,
        ['extraKnownMarketplaces', 'rooms'],
        isWanted ? marketplace : undefined,
      );
      return setIn(known, ['enabledPlugins', 'rooms@rooms'], isWanted || undefined);
    },
  };
}
