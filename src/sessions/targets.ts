// The one place where a target's name becomes a way to run programs there.
import { delimiter, join } from 'node:path';
import type { Server } from '../../tmux/server.ts';
import { localTarget } from '../../tmux/target.ts';
import { refuse } from '../base/errors.ts';
import { installRoot } from '../base/install.ts';
import type { Home } from '../record/home.ts';
import { withoutIdentity } from './environment.ts';

export const LOCAL = 'local';

export type Address = { room: string; name: string; target: string; socket?: string };

/** Where a member runs. */
export type Site = Server & {
  /** Equal for members that share a tmux server, so that one call lists them all. */
  key: string;
  isLocal: boolean;
  /** The environment that every agent there starts from. */
  env: NodeJS.ProcessEnv;
  /** The folder of the rooms package there. */
  installRoot(): Promise<string>;
};

export function siteOf(home: Home, { target, socket }: Address): Site {
  if (target !== LOCAL) refuse(`No target "${target}". Add it under "targets" in the config.`);
  return localSite(home, socket);
}

export function localSite(home: Home, socket?: string): Site {
  const own = withoutIdentity(home.env);
  const pluginBin = join(installRoot, 'plugin', 'bin');
  const otherFolders = (own.PATH ?? '').split(delimiter).filter((folder) => folder !== pluginBin);
  // The pane's terminal is tmux, whatever the caller's was.
  const { TERM: _term, COLUMNS: _columns, LINES: _lines, ...inherited } = own;
  return {
    key: `${LOCAL}/${socket ?? ''}`,
    isLocal: true,
    target: localTarget(own),
    socket,
    installRoot: async () => installRoot,
    env: {
      ...inherited,
      PATH: [pluginBin, ...otherFolders].join(delimiter),
      ROOMS_NODE: process.execPath,
      CLAUDE_ROOMS_HOME: home.root,
      CLAUDE_ROOMS_STATE: home.state,
      CLAUDE_ROOMS_CONFIG: home.configFile,
      CLAUDE_ROOMS_BACKEND: home.backendModule,
    },
  };
}
