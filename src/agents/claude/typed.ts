// A message from another session fires the same hook as a typed prompt, with the same fields.
// Only Claude Code's own files tell them apart.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Home } from '../../record/home.ts';
import type { Conversation, Submission } from '../common/adapter.ts';
import { folderOf, statusEntry } from './report.ts';
import { wasQueued } from './transcript.ts';

/** Those files are written a moment after the hook starts. */
const TIMEOUT_MS = 800;
const FRESH_MS = 10_000;

export async function wasTyped(
  conversation: Conversation,
  { prompt, lastHookAt }: Submission,
  home: Home,
): Promise<boolean> {
  const folder = folderOf(conversation, home);
  const since = Math.max(lastHookAt, Date.now() - FRESH_MS);
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await sleep(100)) {
    if ((statusEntry(folder, conversation)?.promptedAt ?? 0) > since) return true;
  }
  // What is typed in mid-turn joins the queue after its hook. Everything else joins it before.
  return !wasQueued(conversation, prompt);
}
