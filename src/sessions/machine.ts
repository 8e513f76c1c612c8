// The machine on which a member runs: its tmux server, its environment and how to run programs on it.

import { delimiter, join } from 'node:path';
import { localTarget, NoAnswer, type Target } from '../../tmux/target.ts';
import type { Machine } from '../agents/common/adapter.ts';
import { refuse } from '../base/errors.ts';
import { installRoot, launcherPath } from '../base/install.ts';
import { copyRoot, rootForSessions, SESSIONS } from '../base/plugin-copy.ts';
import { type Home, locationsOf } from '../record/home.ts';
import { silentTargetFile, surveyFile } from '../state/files/remote.ts';
import { withoutIdentity } from './environment.ts';
import { type Address, INVITED, LOCAL, placeName, targetSetting } from './targets.ts';

/** A pane's terminal is tmux. Told of the caller's, an agent would speak that one's protocols. */
const OUTER_TERMINAL =
  /^(TERM|COLUMNS|LINES|TERM_PROGRAM(_VERSION)?|TERMINAL_EMULATOR|LC_TERMINAL(_VERSION)?|(I?TERM_SESSION|KITTY_WINDOW)_ID|(VTE|KONSOLE)_VERSION|WT_SESSION)$/;

export function machineOf(home: Home, address: Address): Machine {
  const { target, socket } = address;
  // With the home mounted on a target, commands run there too, and see that target alone.
  const here = home.env.ROOMS_TARGET ?? LOCAL;
  if (target === here) return localMachine(home, socket);
  if (target === INVITED) throw new NoAnswer('it joined from another machine');
  if (here !== LOCAL) throw new NoAnswer(`it cannot be seen from ${here}`);
  return remoteMachine(home, address);
}

function remoteMachine(home: Home, address: Address): Machine {
  const { target: name, socket } = address;
  const place = placeName(home, address);
  const survey = surveyFile(home, place).read() ?? {};
  const open = async () => (await import('./remote-target.ts')).remoteTarget(home, address);
  const target: Target = {
    name,
    run: async (argv, options) => (await open()).run(argv, options),
    interactive: async (argv) => (await open()).interactive(argv),
  };
  const runBriefly: Target['run'] = async (argv, options) => {
    const { glanceAt } = await import('../../tmux/targets/glance.ts');
    return glanceAt(await open(), silentTargetFile(home, place).path, argv, options);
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

export function localMachine(home: Home, socket?: string): Machine {
  const own = withoutIdentity(home.env);
  const ours = [installRoot, copyRoot(home, SESSIONS)].map((root) => join(root, 'plugin', 'bin'));
  const otherFolders = (own.PATH ?? '').split(delimiter).filter((folder) => !ours.includes(folder));
  const inherited = Object.fromEntries(
    Object.entries(own).filter(([name]) => !OUTER_TERMINAL.test(name)),
  );
  return {
    key: `${LOCAL}/${socket ?? ''}`,
    isLocal: true,
    target: localTarget(own),
    socket,
    installRoot: async () => rootForSessions(home),
    env: {
      ...inherited,
      PATH: [...ours, ...otherFolders].join(delimiter),
      ROOMS_NODE: process.execPath,
      ROOMS_LAUNCHER: launcherPath,
      ...locationsOf(home),
    },
  };
}
