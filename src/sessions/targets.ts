// The one place where a target's name becomes a way to run programs there.
import { delimiter, join } from 'node:path';
import type { Server } from '../../tmux/server.ts';
import { localTarget, NoAnswer, type Target } from '../../tmux/target.ts';
import type { Config } from '../base/config.ts';
import { refuse } from '../base/errors.ts';
import { readState } from '../base/files.ts';
import { installRoot } from '../base/install.ts';
import { didYouMean } from '../base/text.ts';
import type { Home } from '../record/home.ts';
import { withoutIdentity } from './environment.ts';

export const LOCAL = 'local';

/** The target of a member that joined with a token, from a machine that rooms cannot look into. */
export const INVITED = '(invited)';

export type TargetSetting = Config['targets'][string];

/** What was found on a target: its PATH, its user's folder, and each program's path. */
export type Survey = Partial<
  Record<'path' | 'user' | 'tmux' | 'git' | 'node' | 'rooms' | 'agent', string> &
    Record<'installRoot' | 'version' | 'seesHome' | 'unwritable', string>
>;

export type Address = { room: string; name: string; target: string; socket?: string };

/** Where a member runs. */
export type Site = Server & {
  /** Equal for members that share a tmux server, so that one call lists them all. */
  key: string;
  isLocal: boolean;
  /** The same target with little patience, for looking at many sessions at once. */
  glance?: Target;
  /** The environment that every agent there starts from. */
  env: NodeJS.ProcessEnv;
  /** The folder of the rooms package there. */
  installRoot(): Promise<string>;
};

export function siteOf(home: Home, address: Address): Site {
  const { target, socket } = address;
  // With the home mounted on a target, commands run there too, and see that target alone.
  const here = home.env.ROOMS_TARGET ?? LOCAL;
  if (target === here) return localSite(home, socket);
  if (target === INVITED) throw new NoAnswer('it joined from another machine');
  if (here !== LOCAL) throw new NoAnswer(`it cannot be seen from ${here}`);
  return farSite(home, address);
}

export function targetSetting(home: Home, name: string): TargetSetting {
  const { targets } = home.config();
  const setting = Object.hasOwn(targets, name) ? targets[name] : undefined;
  const hint = didYouMean(name, [LOCAL, ...Object.keys(targets)]);
  return (
    setting ?? refuse(`No target "${name}".${hint || ' Add it under "targets" in the config.'}`)
  );
}

export function serviceOf({ service = '' }: TargetSetting, member: string): string {
  return service.replaceAll('{name}', member);
}

/** One for each machine or container, so a target with a container a member has several. */
function placeName(home: Home, { target, name }: Pick<Address, 'target' | 'name'>): string {
  return encodeURIComponent(`${target} ${serviceOf(targetSetting(home, target), name)}`.trim());
}

export function surveyFile(home: Home, address: Pick<Address, 'target' | 'name'>): string {
  return join(home.state, 'targets', `${placeName(home, address)}.json`);
}

function farSite(home: Home, address: Address): Site {
  const { target: name, socket } = address;
  const place = placeName(home, address);
  const survey = readState<Survey>(surveyFile(home, address)) ?? {};
  const open = async () => (await import('./remote-target.ts')).farTarget(home, address);
  const target: Target = {
    name,
    run: async (argv, options) => (await open()).run(argv, options),
    interactive: async (argv) => (await open()).interactive(argv),
  };
  const runBriefly: Target['run'] = async (argv, options) => {
    const { glanceAt } = await import('../../tmux/targets/glance.ts');
    return glanceAt(await open(), join(home.state, 'targets', `${place}.silent`), argv, options);
  };
  const pluginBin = survey.installRoot && join(survey.installRoot, 'plugin', 'bin');
  return {
    key: `${place}/${socket ?? ''}`,
    isLocal: false,
    target,
    glance: { ...target, run: runBriefly },
    socket,
    installRoot: async () =>
      survey.installRoot ?? refuse(`${name} has no rooms. \`rooms targets\` says what it lacks.`),
    env: {
      ...targetSetting(home, name).env,
      ...(pluginBin && { PATH: `${pluginBin}:${survey.path}`, ROOMS_NODE: survey.node }),
    },
  };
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
