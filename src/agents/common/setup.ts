// What each client needs in its own settings. Every edit is a function of the file's text.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../../base/errors.ts';
import { installRoot, roomsCommand } from '../../base/install.ts';
import { getIn, isTable, setEntry, setIn } from '../../base/json-text.ts';
import type { Home } from '../../record/home.ts';
import { configFolder } from '../claude/environment.ts';
import { codexFolder } from '../codex/environment.ts';
import { codexHooks } from '../codex/hook-config.ts';
import { getTable, setTable } from '../codex/toml-text.ts';
import { clientHookCommand, isClientHook } from './hook-command.ts';

export const CLIENTS = ['claude', 'codex', 'cursor'] as const;
export type Client = (typeof CLIENTS)[number];

export type Setting = {
  file: string;
  /** What it gives the client. */
  what: string;
  /** The folder that holds the file is rooms' own, and goes with it. */
  hasOwnFolder?: boolean;
  /** The text with our part put in or taken out. An empty result removes the file. */
  edit(text: string, isWanted: boolean): string;
};

export const SETTINGS: Record<Client, (home: Home) => Setting[]> = {
  claude: ({ env }) => [claudePlugin(configFolder(env))],
  codex: ({ env }) => [codexServer, codexHookFile, skill].map((make) => make(codexFolder(env))),
  cursor: ({ user }) =>
    [cursorServer, cursorHookFile, skill].map((make) => make(join(user, '.cursor'))),
};

/** Codex starts an MCP server with hardly any environment. */
const PASSED_ON = [
  ...['CLAUDE_ROOMS_HOME', 'CLAUDE_ROOMS_STATE', 'CLAUDE_ROOMS_CONFIG', 'CLAUDE_ROOMS_BACKEND'],
  ...[
    'CLAUDE_ROOMS_CLAUDE',
    'CLAUDE_ROOMS_CODEX',
    'CLAUDE_CONFIG_DIR',
    'CODEX_HOME',
    'XDG_CACHE_HOME',
  ],
  ...['ROOMS_TMUX_SOCKET', 'ROOMS_SWEEPER', 'TMUX_TMPDIR'],
  ...['ROOMS_REMOTE', 'ROOMS_TOKEN', 'ROOMS_REMOTE_TIMEOUT'],
];

const CURSOR_EVENTS = {
  sessionStart: 'start',
  postToolUse: 'tools',
  stop: 'stop',
  sessionEnd: 'end',
};

function claudePlugin(folder: string): Setting {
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

/** Keeps what the user added to our entry, and leaves alone another server of the same name. */
function serverEntry(existing: unknown, isWanted: boolean, args: string[], defaults = {}) {
  const own = isTable(existing) ? existing : undefined;
  const isForeign = own && !/rooms(\.js)?",\[?"mcp"/.test(JSON.stringify([own.command, own.args]));
  if (isForeign) return isWanted ? refuse('it has another MCP server named rooms') : own;
  const [command, ...rest] = roomsCommand('mcp', ...args);
  return isWanted ? { ...defaults, ...own, command, args: rest } : undefined;
}

function codexServer(folder: string): Setting {
  return {
    file: join(folder, 'config.toml'),
    what: 'the MCP server',
    edit(text, isWanted) {
      const existing = getTable(text, ['mcp_servers', 'rooms']);
      const entry = serverEntry(existing, isWanted, [], { env_vars: PASSED_ON });
      return setTable(text, ['mcp_servers', 'rooms'], entry);
    },
  };
}

function cursorServer(folder: string): Setting {
  const path = ['mcpServers', 'rooms'];
  return {
    file: join(folder, 'mcp.json'),
    what: 'the MCP server',
    edit: (text, isWanted) =>
      setIn(text, path, serverEntry(getIn(text, path), isWanted, ['--name-caller'])),
  };
}

function withHooks(text: string, isWanted: boolean, entries: [event: string, entry: object][]) {
  const isOurs = (entry: unknown) => isClientHook(JSON.stringify(entry));
  return entries.reduce(
    (edited, [event, entry]) =>
      setEntry(edited, ['hooks', event], isOurs, isWanted ? entry : undefined),
    text,
  );
}

function codexHookFile(folder: string): Setting {
  const hooks = codexHooks(installRoot, process.execPath);
  const entries = hooks.map(({ event, handler }): [string, object] => [
    event,
    { hooks: [handler] },
  ]);
  return {
    file: join(folder, 'hooks.json'),
    what: 'the hooks',
    edit: (text, isWanted) => withHooks(text, isWanted, entries),
  };
}

function cursorHookFile(folder: string): Setting {
  const entries = Object.entries(CURSOR_EVENTS).map(([name, event]): [string, object] => {
    const command = clientHookCommand(installRoot, 'cursor', event, process.execPath);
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

function skill(folder: string): Setting {
  const source = readFileSync(join(installRoot, 'plugin/skills/guest/SKILL.md'), 'utf8');
  return {
    file: join(folder, 'skills/rooms-guest/SKILL.md'),
    what: 'the guest skill',
    hasOwnFolder: true,
    // Outside a plugin nothing else says whose skill it is.
    edit: (_text, isWanted) => (isWanted ? source.replace('name: guest', 'name: rooms-guest') : ''),
  };
}
