import { join } from 'node:path';
import { copyRoot } from '../../base/plugin-copy.ts';
import { guestSkill, type Setting, type Setup, serverEntry, withHooks } from '../common/setup.ts';
import { codexHooks, TOOL_TIMEOUT_S } from './hook-config.ts';
import { getTable, setTable } from './toml-text.ts';

export const setup: Setup = {
  settings(home, serverVariables) {
    const root = copyRoot(home, 'codex');
    const folder = home.env.CODEX_HOME || join(home.user, '.codex');
    return [server(folder, root, serverVariables), hookFile(folder, root), guestSkill(folder)];
  },
  hasPluginCopy: true,
  nextStep: 'Start Codex, trust the new hooks when it asks, and ask it to join a room.',
};

function server(folder: string, root: string, variables: string[]): Setting {
  return {
    file: join(folder, 'config.toml'),
    what: 'the MCP server',
    edit(text, isWanted) {
      const existing = getTable(text, ['mcp_servers', 'rooms']);
      // Codex starts an MCP server with hardly any environment.
      const entry = serverEntry(existing, isWanted, root, [], {
        env_vars: variables,
        tool_timeout_sec: TOOL_TIMEOUT_S,
      });
      return setTable(text, ['mcp_servers', 'rooms'], entry);
    },
  };
}

function hookFile(folder: string, root: string): Setting {
  const entries = codexHooks(root, true).map(({ event, handler }): [string, object] => [
    event,
    { hooks: [handler] },
  ]);
  return {
    file: join(folder, 'hooks.json'),
    what: 'the hooks',
    edit: (text, isWanted) => withHooks(text, isWanted, entries),
  };
}
