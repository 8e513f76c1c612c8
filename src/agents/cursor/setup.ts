import { join } from 'node:path';
import { getIn, setIn } from '../../base/json-text.ts';
import { copyRoot } from '../../base/plugin-copy.ts';
import { hookCommand } from '../common/hook-command.ts';
import type { HookEvent } from '../common/hooks.ts';
import { guestSkill, type Setting, type Setup, serverEntry, withHooks } from '../common/setup.ts';

const EVENTS: Record<string, HookEvent> = {
  sessionStart: 'start',
  postToolUse: 'tools',
  stop: 'stop',
  sessionEnd: 'end',
};

export const setup: Setup = {
  settings(home) {
    const [folder, root] = [join(home.user, '.cursor'), copyRoot(home, 'cursor')];
    return [server(folder, root), hookFile(folder, root), guestSkill(folder)];
  },
  hasPluginCopy: true,
  nextStep: 'Restart Cursor, and ask it to join a room in a new conversation.',
};

function server(folder: string, root: string): Setting {
  const path = ['mcpServers', 'rooms'];
  return {
    file: join(folder, 'mcp.json'),
    what: 'the MCP server',
    edit: (text, isWanted) =>
      setIn(text, path, serverEntry(getIn(text, path), isWanted, root, ['--name-caller'])),
  };
}

function hookFile(folder: string, root: string): Setting {
  const entries = Object.entries(EVENTS).map(([name, event]): [string, object] => {
    const command = hookCommand(root, 'cursor', event, true);
    // Cursor's limit counts over a whole conversation, after which messages would stop arriving.
    return [name, name === 'stop' ? { command, loop_limit: null } : { command }];
  });
  return {
    file: join(folder, 'hooks.json'),
    what: 'the hooks',
    edit(text, isWanted) {
      const needsVersion = isWanted && getIn(text, ['version']) === undefined;
      return withHooks(needsVersion ? setIn(text, ['version'], 1) : text, isWanted, entries);
    },
  };
}
