// The few files that a remote member keeps on its own machine, which has no rooms home.
import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { explain } from '../../base/errors.ts';
import { ifExists, listFolder, writeAtomically } from '../../base/files.ts';
import { pathsFrom } from '../../base/paths.ts';
import { isRunning } from '../../base/process.ts';
import { HOUR } from '../../base/time.ts';

/** Relative to the user's folder, so that the host can ring it too. */
export function bellUnder(tokenId: string): string {
  return `.local/state/claude-rooms/remote/${tokenId}/bell`;
}

export class RemoteClientState {
  readonly bell: string;

  constructor(env: NodeJS.ProcessEnv, tokenId: string) {
    this.bell = join(pathsFrom(env).user, bellUnder(tokenId));
  }

  file(...parts: string[]): string {
    return join(dirname(this.bell), ...parts);
  }

  read(name: string): string | undefined {
    return ifExists(() => readFileSync(this.file(name), 'utf8'));
  }

  write(name: string, text: string): void {
    writeAtomically(this.file(name), text, { durable: false, mode: 0o600 });
  }

  remove(name: string): void {
    rmSync(this.file(name), { force: true, recursive: true });
  }

  /** Hooks and the listener have nobody to tell, so `rooms doctor` reads it here. */
  noteFailure(where: string, error: unknown): void {
    this.write('last-error', `${new Date().toISOString()} (${where}): ${explain(error)}\n`);
  }

  /** The process of the agent that holds the token, while it runs. */
  agent(): number | undefined {
    const pid = Number(this.read('agent'));
    return pid > 0 && isRunning(pid) ? pid : undefined;
  }

  /** The marks of hooks that ended, or were killed, before they had passed their reply on. */
  abandonedHooks(): string[] {
    const marks = listFolder(this.file()).filter((name) => name.startsWith('hook-'));
    return marks.filter((name) => {
      const pid = Number(name.slice('hook-'.length));
      return !(pid > 0 && isRunning(pid));
    });
  }

  /** The id of the same command, if it lately went unanswered. Otherwise a new one. */
  idFor(fingerprint: string): string {
    const name = `unanswered-${fingerprint}`;
    try {
      const id = Date.now() - statSync(this.file(name)).mtimeMs < HOUR && this.read(name);
      this.remove(name);
      return id || randomUUID();
    } catch {
      return randomUUID();
    }
  }

  keepId(fingerprint: string, id: string): void {
    try {
      this.write(`unanswered-${fingerprint}`, id);
    } catch {
      // An agent's sandbox may deny this folder. The failure to report is the unanswered call.
    }
  }
}
