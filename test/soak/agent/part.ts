import type { Agent } from '../../../demo/agent/agent.ts';
import { type Journal, uniqueText } from '../journal.ts';
import { Random } from '../random.ts';
import type { Settings } from '../settings.ts';

/** An agent's part in the soak. A thing is journalled only after rooms has said that it is done. */
export class Part {
  readonly agent: Agent;
  readonly journal: Journal;
  readonly settings: Settings;

  constructor(agent: Agent, journal: Journal, settings: Settings) {
    this.agent = agent;
    this.journal = journal;
    this.settings = settings;
  }

  /** The same for a subject in every process, so that a restarted agent keeps its mind. */
  oneIn(count: number, subject: string): boolean {
    return new Random(this.settings.seed, `${this.agent.room} ${subject}`).oneIn(count);
  }

  /** Gives the output of a command that succeeds. */
  async run(program: string, ...words: string[]): Promise<string | undefined> {
    const command = [program, ...words].join(' ');
    this.journal.add({ is: 'try', pid: process.pid, command });
    const { ok, stdout, stderr } = await this.agent.run(program, ...words);
    if (!ok) this.journal.add({ is: 'refusal', command, text: stderr + stdout });
    return ok ? stdout : undefined;
  }

  async rooms(verb: string, ...words: string[]): Promise<boolean> {
    return (await this.run('rooms', verb, this.agent.room, ...words)) !== undefined;
  }

  /** Runs a command that puts `text` in a record: the one it names, or makes. Gives its id. */
  async write(text: string, verb: string, ...words: string[]): Promise<string | undefined> {
    const { room } = this.agent;
    const output = await this.run('rooms', verb, room, ...words, '--json');
    if (output === undefined) return undefined;
    const id = /^T\d+$/.test(words[0] ?? '') ? words[0] : JSON.parse(output).id;
    this.journal.add({ is: 'write', room, id, text });
    return id;
  }

  async tell(...flags: string[]): Promise<void> {
    const text = uniqueText('message');
    if (await this.rooms('tell', text, ...flags)) {
      this.journal.add({ is: 'message', room: this.agent.room, text });
    }
  }
}
