import { runProgram } from '../../../tmux/script.ts';
import { refuse } from '../../base/errors.ts';
import type { Driver, Run } from '../common/adapter.ts';
import { claudeFlags } from './command.ts';
import { claudeExecutable } from './environment.ts';
import { inputBoxOn } from './input-box.ts';
import { loginFault } from './login.ts';
import { findConversation, reportOf } from './report.ts';
import { runningConversations } from './running.ts';
import { finalCost, utterances } from './transcript.ts';
import { wasTyped } from './typed.ts';
import { supportedFlags } from './version.ts';

const START_UP_SCREENS: [RegExp, string][] = [
  [/trust this (folder|repository)|Do you trust the files/i, 'the trust dialog'],
  [/Select login method|Please run \/login/i, 'the login screen'],
  [/Detected a custom API key/i, 'the API key dialog'],
  [/Choose the text style/i, 'the first-run set-up'],
  [/Bypass Permissions mode/, 'the bypass permissions warning'],
  [/MCP servers? found/i, 'the MCP server dialog'],
  [/Enter to (confirm|continue)/i, 'a start-up dialog'],
];

export const driver: Driver = {
  async preflight(run, machine) {
    const fault = await loginFault(run, claudeExecutable(machine.env));
    if (fault) refuse(`${fault.text}. ${fault.fix}`);
  },
  async command(start, machine, home) {
    const executable = claudeExecutable(machine.env);
    const place = { cwd: start.cwd, env: machine.env, cleanEnv: machine.isLocal };
    const run: Run = (argv) => runProgram(machine.target, { ...place, argv });
    const wanted = claudeFlags(start, await machine.installRoot(), home);
    // A first start that fails says why, and has cost nothing.
    const flags =
      start.resume || start.replaces ? await supportedFlags(run, executable, wanted) : wanted;
    const prompt = start.kickoff ? ['--', start.kickoff] : [];
    return [executable, ...flags.flat(), ...start.args, ...prompt];
  },
  report: reportOf,
  wasTyped,
  find: findConversation,
  running: runningConversations,
  heldUpBy: (screen) => START_UP_SCREENS.find(([pattern]) => pattern.test(screen))?.[1],
  inputBoxOn,
  utterances,
  finalCost,
};
