import { refuse } from '../../base/errors.ts';
import type { Driver } from '../common/adapter.ts';
import { claudeArguments } from './command.ts';
import { claudeExecutable } from './environment.ts';
import { inputBoxOn } from './input-box.ts';
import { loginFault } from './login.ts';
import { findConversation, reportOf } from './report.ts';
import { finalCost, utterances } from './transcript.ts';
import { wasTyped } from './typed.ts';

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
  command: async (start, machine, home) => [
    claudeExecutable(machine.env),
    ...claudeArguments(start, await machine.installRoot(), home),
  ],
  report: reportOf,
  wasTyped,
  find: findConversation,
  heldUpBy: (screen) => START_UP_SCREENS.find(([pattern]) => pattern.test(screen))?.[1],
  inputBoxOn,
  utterances,
  finalCost,
};
