import { NOT_FOUND } from '../../../tmux/target.ts';
import { refuse } from '../../base/errors.ts';
import type { Driver } from '../common/adapter.ts';
import { codexArguments } from './command.ts';
import { codexExecutable } from './environment.ts';
import { inputBoxOn } from './input-box.ts';
import { reportIn, tailOf, turnLinesOn, utterances } from './transcript.ts';

const START_UP_SCREENS: [RegExp, string][] = [
  [/Trust this folder|Do you trust/i, 'the trust dialog'],
  [/Hooks need review/i, 'the review of its hooks'],
  [/Sign in with ChatGPT|Provide your own API key/i, 'the login screen'],
  [/enter (to )?(confirm|continue)/i, 'a start-up dialog'],
];

export const driver: Driver = {
  /** A custom provider needs no login, so a missing one is left for the login screen to show. */
  async preflight(run, machine) {
    const name = codexExecutable(machine.env);
    const { code } = await run(['/bin/sh', '-c', `command -v "$0" || exit ${NOT_FOUND}`, name]);
    if (code !== NOT_FOUND) return;
    refuse(
      `Codex (${name}) was not found. Install it with \`npm i -g @openai/codex\`, ` +
        'or set CLAUDE_ROOMS_CODEX to its path.',
    );
  },
  command: async (start, machine, home) => [
    codexExecutable(machine.env),
    ...(await codexArguments(start, machine, home)),
  ],
  async report({ machine, conversation: { transcript }, isIdle }, inDoubt) {
    if (!transcript || isIdle) return undefined;
    if (machine.isLocal) return reportIn(tailOf(transcript));
    if (!inDoubt) return undefined;
    return reportIn(await turnLinesOn(machine.glance ?? machine.target, transcript));
  },
  heldUpBy: (screen) => START_UP_SCREENS.find(([pattern]) => pattern.test(screen))?.[1],
  inputBoxOn,
  utterances,
};
