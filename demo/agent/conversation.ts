// The traces that Claude Code leaves of a conversation: hooks, a transcript and a status file.
// The scripted agents leave the same ones, so that the rest of rooms runs as it really does.
import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { configFolder } from '../../src/agents/claude/environment.ts';
import { writeAtomically } from '../../src/base/files.ts';
import { installRoot } from '../../src/base/install.ts';
import { run } from '../../src/base/run.ts';

const HOOK_SCRIPT = join(installRoot, 'plugin/hooks/hook.sh');

type HookOutput = {
  additionalContext?: string;
  watchPaths?: string[];
  decision?: { behavior: string };
};

export class Conversation {
  readonly id: string;
  readonly env: NodeJS.ProcessEnv;
  readonly #transcript: string;
  readonly #statusFile: string;

  constructor(resumed: string | undefined) {
    const folder = configFolder(process.env);
    this.id = resumed ?? randomUUID();
    this.env = { ...process.env, CLAUDE_CODE_SESSION_ID: this.id, CLAUDE_PID: String(process.pid) };
    this.#transcript = join(folder, 'projects', 'scripted', `${this.id}.jsonl`);
    this.#statusFile = join(folder, 'sessions', `${process.pid}.json`);
    mkdirSync(dirname(this.#transcript), { recursive: true });
  }

  async hook(event: string, fields: object = {}): Promise<HookOutput> {
    const { stdout } = await this.#runHook(event, fields);
    const output: HookOutput =
      (stdout.startsWith('{') && JSON.parse(stdout).hookSpecificOutput) || {};
    const text = output.additionalContext;
    if (text) this.record('attachment', { type: 'text', text });
    return output;
  }

  /** What an idle agent is woken with, if its bell had anything to say. */
  async wakeUpText(): Promise<string | undefined> {
    const { code, stderr } = await this.#runHook('bell', {});
    return code === 2 ? stderr : undefined;
  }

  setStatus(status: 'idle' | 'busy' | 'waiting'): void {
    const entry = { sessionId: this.id, pid: process.pid, status, statusUpdatedAt: Date.now() };
    writeAtomically(this.#statusFile, JSON.stringify(entry), { durable: false });
  }

  record(type: 'user' | 'assistant' | 'attachment', block: object): void {
    const line = { type, timestamp: new Date().toISOString(), message: { content: [block] } };
    appendFileSync(this.#transcript, `${JSON.stringify(line)}\n`);
  }

  #runHook(event: string, fields: object) {
    const common = { session_id: this.id, transcript_path: this.#transcript, cwd: process.cwd() };
    const input = JSON.stringify({ ...common, ...fields });
    return run('sh', [HOOK_SCRIPT, event], { env: this.env, input });
  }
}
