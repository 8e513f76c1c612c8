import type { Adapter } from '../common/adapter.ts';
import { claudeArguments } from './command.ts';
import { checkLogin, claudeProgram } from './environment.ts';
import { inputBoxOn } from './input-box.ts';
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

export const claude: Adapter = {
  hasHooks: true,
  takesRules: true,
  interruptKey: 'Escape',
  stashKey: 'C-s',
  exitLine: '/exit',
  preflight: (run, roomRepo) => checkLogin(run, claudeProgram(roomRepo.env)),
  command: async (start, roomRepo, home) => [
    claudeProgram(roomRepo.env),
    ...claudeArguments(start, await roomRepo.installRoot(), home),
  ],
  report: reportOf,
  wasTyped,
  find: findConversation,
  heldUpBy: (screen) => START_UP_SCREENS.find(([pattern]) => pattern.test(screen))?.[1],
  inputBoxOn,
  utterances,
  finalCost,
};
