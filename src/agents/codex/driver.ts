import { readTurn } from '../../sessions/conversation.ts';
import { machineOf } from '../../sessions/machine.ts';
import { LOCAL } from '../../sessions/targets.ts';
import type { Adapter } from '../common/adapter.ts';
import { codexArguments } from './command.ts';
import { checkInstalled, codexProgram } from './environment.ts';
import { inputBoxOn } from './input-box.ts';
import { reportIn, tailOf, turnLinesOn, utterances } from './transcript.ts';
import { wake } from './wake.ts';

const START_UP_SCREENS: [RegExp, string][] = [
  [/Trust this folder|Do you trust/i, 'the trust dialog'],
  [/Hooks need review/i, 'the review of its hooks'],
  [/Sign in with ChatGPT|Provide your own API key/i, 'the login screen'],
  [/enter (to )?(confirm|continue)/i, 'a start-up dialog'],
];

export const codex: Adapter = {
  hasHooks: true,
  interruptKey: 'Escape',
  exitLine: '/quit',
  preflight: (run, machine) => checkInstalled(run, codexProgram(machine.env)),
  command: async (start, machine, home) => [
    codexProgram(machine.env),
    ...(await codexArguments(start, machine, home)),
  ],
  async report(member, inDoubt, home) {
    const { id = '', transcript } = member.conversation ?? {};
    if (!transcript || readTurn(home, id)?.word === 'idle') return undefined;
    if (member.target === LOCAL) return reportIn(tailOf(transcript));
    if (!inDoubt) return undefined;
    const { glance, target } = machineOf(home, member);
    return reportIn(await turnLinesOn(glance ?? target, transcript));
  },
  heldUpBy: (screen) => START_UP_SCREENS.find(([pattern]) => pattern.test(screen))?.[1],
  inputBoxOn,
  wake,
  utterances,
};
