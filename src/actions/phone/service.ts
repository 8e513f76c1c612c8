// Installs `rooms serve` as a service of the user's own, with the settings that they have now.

import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod/mini';
import { quote } from '../../../tmux/script.ts';
import { variablesFor } from '../../agents/registry.ts';
import { writeAtomically } from '../../base/files.ts';
import { copyRoot, keepCopy, lastingCommand, removeCopy, SERVICE } from '../../base/plugin-copy.ts';
import { type Binding, localUrl } from '../../phone/address.ts';
import { runningPages } from '../../phone/running.ts';
import { failureAfter, failureOf } from '../../phone/service/commands.ts';
import { launchd } from '../../phone/service/launchd.ts';
import type { Job, Manager } from '../../phone/service/manager.ts';
import { systemd } from '../../phone/service/systemd.ts';
import { type Home, locationsOf } from '../../record/home.ts';
import { pageLogPath } from '../../state/files/phone.ts';
import { defineAction } from '../action.ts';

export type ServiceReport = {
  file: string;
  changed: boolean;
  started: boolean;
  /** Why it is not running, when it should be. */
  trouble?: string;
  advice: string[];
};

/** Named one by one, so that no key or token is ever written to the service's file. */
const KEPT_VARIABLES = [
  ...['PATH', 'LANG', 'LC_ALL', 'SHELL', 'TMUX_TMPDIR', 'XDG_CACHE_HOME'],
  ...variablesFor('configFolder', 'executable'),
  'ROOMS_TMUX_SOCKET',
  ...['ROOMS_USERS', 'ROOMS_HUMAN', 'ROOMS_READONLY', 'ROOMS_TRUST_LOOPBACK'],
];

const manager: Manager = process.platform === 'darwin' ? launchd : systemd;

export const installService = defineAction({
  verb: 'service',
  summary: 'Install and start the service',
  input: z.object({ host: z.string(), port: z.int().check(z.gte(1), z.lte(65_535)) }),
  async run({ home }, binding): Promise<ServiceReport> {
    const file = manager.file(home);
    const job = jobFor(home, binding);
    const wasStopped = existsSync(file) && !(await failureOf(home, manager.stop(file)));
    const rival = runningPages(home).find(({ port }) => port === binding.port);
    mkdirSync(dirname(job.log), { recursive: true });
    keepCopy(home, SERVICE);
    writeAtomically(file, manager.render(job));

    const commands = manager.start(file);
    for (const command of commands) {
      const failure = await failureAfter(home, command, wasStopped ? manager.settleMs : 0);
      if (!failure) continue;
      const line = commands.map((argv) => argv.map(quote).join(' ')).join(' && ');
      const trouble = `It is not started: ${failure}`;
      return { file, changed: true, started: false, trouble, advice: [`Start it with: ${line}`] };
    }
    const trouble =
      rival && `Process ${rival.pid} still serves that port. The service takes over once it ends.`;
    const advice = [`It serves ${localUrl(binding)}`, ...manager.advice(job)];
    return { file, changed: true, started: true, trouble, advice };
  },
});

export const uninstallService = defineAction({
  verb: 'service',
  summary: 'Stop and remove the service',
  input: z.object({}),
  async run({ home }): Promise<ServiceReport> {
    const file = manager.file(home);
    const changed = existsSync(file);
    const failure = changed ? await failureOf(home, manager.stop(file)) : undefined;
    rmSync(file, { force: true });
    removeCopy(home, SERVICE);
    const trouble = failure && `It may still be running: ${failure}`;
    return { file, changed, started: false, trouble, advice: [] };
  },
});

function jobFor(home: Home, { host, port }: Binding): Job {
  const kept = KEPT_VARIABLES.map((name) => [name, home.env[name]]);
  const set = [...kept, ...Object.entries(locationsOf(home))].filter(([, value]) => value);
  return {
    argv: lastingCommand(copyRoot(home, SERVICE), 'serve', '--host', host, '--port', String(port)),
    env: Object.fromEntries(set),
    log: pageLogPath(home, 'service'),
  };
}
