import { join } from 'node:path';
import { installRoot } from '../../base/install.ts';
import { guestSkill, type Setting, type Setup, serverEntry, withHooks } from '../common/setup.ts';
import { codexHooks } from './hook-config.ts';
import { getTable, setTable } from './toml-text.ts';

export const setup: Setup = {
  settings({ env, user }, serverVariables) {
    const folder = env.CODEX_HOME || join(user, '.codex');
    return [server(folder, serverVariables), hookFile(folder), guestSkill(folder)];
  },
  nextStep: 'Start Codex, trust the new hooks when it asks, and ask it to join a room.',
};

function server(folder: string, variables: string[]): Setting {
  return {
    file: join(folder, 'config.toml'),
    what: 'the MCP server',
    edit(text, isWanted) {
      const existing = getTable(text, ['mcp_servers', 'rooms']);
      // Codex starts an MCP server with hardly any environment.
      const entry = serverEntry(existing, isWanted, [], { env_vars: variables });
      return setTable(text, ['mcp_servers', 'rooms'], entry);
    },
  };
}

function hookFile(folder: string): Setting {
  const entries = codexHooks(installRoot, process.execPath).map(
    ({ event, handler }): [string, object] => [event, { hooks: [handler] }],
  );
  return {
    file: join(folder, 'hooks.json'),
    what: 'the hooks',
    edit: (text, isWanted) => withHooks(text, isWanted, entries),
  };
}
