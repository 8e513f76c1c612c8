// Esc and API retries fire no hook, so only Claude Code itself can say that a turn is over.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runProgram } from '../../../tmux/script.ts';
import { listFolder, readJson } from '../../base/files.ts';
import { ownValue } from '../../base/own-value.ts';
import { isRunning } from '../../base/process.ts';
import type { Home } from '../../record/home.ts';
import { listingFile } from '../../state/files/conversations.ts';
import type { Conversation, LiveSession, Machine, Report, Whereabouts } from '../common/adapter.ts';
import { claudeExecutable, configFolder } from './environment.ts';

type Entry = {
  sessionId?: string;
  pid?: number;
  cwd?: string;
  status?: string;
  waitingFor?: string;
  statusUpdatedAt?: number;
  /** When a person last submitted a prompt. */
  promptedAt?: number;
};

/** `shell` is a session at its prompt with a command running in the background. */
export const STATUSES: Record<string, Report['status']> = {
  idle: 'idle',
  shell: 'idle',
  busy: 'busy',
  waiting: 'waiting',
};

const LISTING_LIFE_MS = 4000;

export async function reportOf(
  session: LiveSession,
  inDoubt: boolean,
): Promise<Report | undefined> {
  const { home, machine, conversation } = session;
  const folder = folderOf(conversation, home);
  const entry = machine.isLocal ? statusEntry(folder, conversation) : undefined;
  const own = toReport(entry, entry?.statusUpdatedAt);
  if (own || !inDoubt) return own;
  const listed = await fromListing(session, folder);
  return listed && { ...listed, isSampled: true };
}

/** The config folder that a conversation uses, which a role may have set for itself. */
export function folderOf({ transcript }: Conversation, home: Home): string {
  return transcript ? join(transcript, '../../..') : configFolder(home.env);
}

function toReport(entry: Entry | undefined, at: number | undefined): Report | undefined {
  const status = ownValue(STATUSES, entry?.status ?? '');
  return status && at ? { status, waitingFor: entry?.waitingFor, at } : undefined;
}

/** The file behind `claude agents`. It is free to read, but its format may change. */
export function statusEntry(folder: string, { id, pid }: Conversation): Entry | undefined {
  const entry = readJson<Entry>(join(folder, 'sessions', `${pid}.json`));
  return entry?.sessionId === id ? entry : undefined;
}

/** Asks `claude agents`. That starts a process, so the answer is shared for a few seconds. */
async function fromListing({ home, machine, conversation: { id } }: LiveSession, folder: string) {
  const cache = listingFile(home, id);
  const cached = cache.read();
  if (cached && Date.now() - cached.at < LISTING_LIFE_MS) return toReport(cached.entry, cached.at);

  const at = Date.now();
  const entry = (await listAgents(machine, folder)).find((it) => it.sessionId === id);
  cache.write({ at, entry });
  return toReport(entry, at);
}

function listAgents(machine: Machine, folder: string): Promise<Entry[]> {
  // Naming the usual folder would move where Claude Code looks for its login.
  const isUsualFolder = folder.endsWith('/.claude') && !machine.env.CLAUDE_CONFIG_DIR;
  return runProgram(machine.target, {
    argv: [claudeExecutable(machine.env), 'agents', '--json'],
    cwd: '/',
    env: isUsualFolder ? machine.env : { ...machine.env, CLAUDE_CONFIG_DIR: folder },
    cleanEnv: machine.isLocal,
  })
    .then(({ stdout }): Entry[] => [...JSON.parse(stdout)])
    .catch(() => []);
}

export async function findConversation(
  id: string,
  machine: Machine,
  home: Home,
): Promise<Whereabouts> {
  const folder = configFolder(home.env);
  // Claude Code has never run for this user.
  if (!existsSync(folder)) return {};
  const agents = await listAgents(machine, folder);
  const open = agents.find(({ sessionId, pid }) => sessionId === id && pid && isRunning(pid));
  const transcript = listFolder(join(folder, 'projects'))
    .map((project) => join(folder, 'projects', project, `${id}.jsonl`))
    .find((path) => existsSync(path));
  return { pid: open?.pid, cwd: open?.cwd, transcript };
}
