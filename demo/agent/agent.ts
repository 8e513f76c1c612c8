import { setTimeout as sleep } from 'node:timers/promises';
import { writeAtomically } from '../../src/base/files.ts';
import { type RunResult, run } from '../../src/base/run.ts';
import { printable } from '../../src/base/text.ts';
import { openHome } from '../../src/record/home.ts';
import { type RoomView, readRoomView } from '../../src/snapshot/snapshot.ts';
import type { Conversation } from './conversation.ts';

/** What an agent does in one turn, given what it has just been told. */
export type Script = (agent: Agent, heard: string) => Promise<void>;

const SHOWN_OUTPUT_LINES = 8;

const paint = (code: number, text: string) => `\x1b[${code}m${printable(text)}\x1b[0m`;

/** What a script can do. Every command is really run, and shown in the pane as it goes. */
export class Agent {
  readonly room: string = process.env.ROOMS_ROOM ?? '';
  readonly member: string = process.env.ROOMS_MEMBER ?? '';
  readonly #conversation: Conversation;
  readonly #pauseMs: number;
  #heardMeanwhile: string[] = [];

  /** @param pauseMs How long it seems to think, so that a person can follow. */
  constructor(conversation: Conversation, pauseMs: number) {
    this.#conversation = conversation;
    this.#pauseMs = pauseMs;
  }

  async look(): Promise<RoomView> {
    return readRoomView(await openHome(process.env), this.room);
  }

  async say(text: string): Promise<void> {
    console.log(`\n${paint(35, '●')} ${printable(text)}`);
    this.#conversation.record('assistant', { type: 'text', text });
    await sleep(this.#pauseMs);
  }

  async write(file: string, content: string): Promise<void> {
    console.log(paint(36, `  ✎ ${file}`));
    for (const line of content.trimEnd().split('\n')) console.log(paint(32, `    + ${line}`));
    this.#conversation.record('assistant', {
      type: 'tool_use',
      name: 'Write',
      input: { file_path: file },
    });
    writeAtomically(file, content, { durable: false });
    await sleep(this.#pauseMs);
  }

  rooms(verb: string, ...words: string[]): Promise<RunResult> {
    return this.run('rooms', verb, this.room, ...words);
  }

  async run(program: string, ...words: string[]): Promise<RunResult> {
    const call = bashCall([program, ...words]);
    console.log(paint(36, `  $ ${call.tool_input.command}`));
    this.#conversation.record('assistant', {
      type: 'tool_use',
      name: 'Bash',
      input: call.tool_input,
    });
    const result = await run(program, words, { env: this.#conversation.env });
    const lines = (result.stdout + result.stderr).split('\n').filter(Boolean);
    for (const line of lines.slice(-SHOWN_OUTPUT_LINES)) console.log(paint(2, `    ${line}`));
    const { additionalContext } = await this.#conversation.hook('tools', { tool_calls: [call] });
    if (additionalContext) this.#heardMeanwhile.push(additionalContext);
    return result;
  }

  async commit(subject: string): Promise<void> {
    await this.run('git', 'add', '--all');
    await this.run('git', 'commit', '--quiet', '-m', subject);
  }

  /** Stops until the owner answers the card that this raises. */
  async mayRun(...argv: string[]): Promise<boolean> {
    const call = bashCall(argv);
    console.log(paint(33, `  ? ${call.tool_input.command}\n    Answer in the dashboard (Ctrl+Q).`));
    this.#conversation.setStatus('waiting');
    const { decision } = await this.#conversation.hook('permission', call);
    this.#conversation.setStatus('busy');
    return decision?.behavior === 'allow';
  }

  /** Messages that came between two commands. */
  takeHeard(): string {
    return this.#heardMeanwhile.splice(0).join('\n\n');
  }

  showHeard(text: string): void {
    console.log(`\n${paint(2, text.trim())}`);
  }
}

function bashCall(argv: string[]) {
  const shown = argv.map((word) => (/^[\w./=,:-]+$/.test(word) ? word : JSON.stringify(word)));
  return { tool_name: 'Bash', tool_input: { command: shown.join(' ') } };
}
