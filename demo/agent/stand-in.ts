// A scripted program that rooms can start in place of Claude Code.
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { isRinging } from '../../src/messages/bell.ts';
import { Agent, type Script } from './agent.ts';
import { Conversation } from './conversation.ts';

const BELL_POLL_MS = 150;
const LABEL = '\x1b[7m SCRIPTED \x1b[0m No model runs here. The commands and commits are real.';

/** @param argv Claude Code's own arguments. */
export async function standIn(argv: string[], script: Script, pauseMs: number): Promise<void> {
  if (argv[0] === '--version') return;
  if (argv[0] === 'auth') return console.log('{"loggedIn": true}');
  if (argv[0] === 'agents') return console.log('[]');
  const after = (flag: string) => (argv.includes(flag) ? argv[argv.indexOf(flag) + 1] : undefined);

  const conversation = new Conversation(after('--resume'));
  const agent = new Agent(conversation, pauseMs);
  const turn = (heard: string) => takeTurn(conversation, agent, script, heard);
  console.log(LABEL);
  const source = after('--resume') ? 'resume' : 'startup';
  const { watchPaths: [bell = ''] = [] } = await conversation.hook('start', { source });
  const kickoff = after('--');
  if (kickoff) await turn(kickoff);
  else conversation.setStatus('idle');

  if (!argv.includes('--print')) await converse(conversation, bell, turn);
  await conversation.hook('end', { reason: 'prompt_input_exit' });
}

/** Takes a turn for each typed line and each ring of the bell, until `/exit`. */
async function converse(
  conversation: Conversation,
  bell: string,
  turn: (heard: string) => Promise<void>,
): Promise<void> {
  const typed: string[] = [];
  const keyboard = createInterface({ input: process.stdin, output: process.stdout });
  keyboard.on('line', (line) => typed.push(line.trim())).on('close', () => typed.push('/exit'));
  keyboard.prompt();
  while (!typed.includes('/exit')) {
    const heard = typed.shift() || (isRinging(bell) && (await conversation.wakeUpText()));
    if (heard) {
      await turn(heard);
      if (!typed.includes('/exit')) keyboard.prompt(true);
    } else await sleep(BELL_POLL_MS);
  }
  keyboard.close();
}

async function takeTurn(conversation: Conversation, agent: Agent, script: Script, prompt: string) {
  conversation.setStatus('busy');
  conversation.record('user', { type: 'text', text: prompt });
  const { additionalContext = '' } = await conversation.hook('prompt', { prompt });
  let heard: string | undefined = `${prompt}\n${additionalContext}`;
  while (heard) {
    agent.showHeard(heard);
    await script(agent, heard);
    heard = agent.takeHeard() || (await conversation.hook('stop')).additionalContext;
  }
  conversation.setStatus('idle');
}
