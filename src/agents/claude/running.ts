// The conversations that are open on this machine, from the files behind `claude agents`.
import { uptime } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { listFolder, readJson } from '../../base/files.ts';
import { ownValue } from '../../base/own-value.ts';
import { isRunning } from '../../base/process.ts';
import type { Home } from '../../record/home.ts';
import type { RunningConversation } from '../common/adapter.ts';
import { configFolder } from './environment.ts';
import { STATUSES } from './report.ts';

export function runningConversations({ env }: Home): RunningConversation[] {
  const text = z.optional(z.string());
  const schema = z.object({
    sessionId: z.string(),
    pid: z.int().check(z.positive()),
    cwd: z.string(),
    startedAt: z.number(),
    name: text,
    status: text,
    waitingFor: text,
  });
  const folder = join(configFolder(env), 'sessions');
  const bootedAt = Date.now() - uptime() * 1000;
  return (
    listFolder(folder)
      .filter((file) => file.endsWith('.json'))
      .flatMap((file) => schema.safeParse(readJson(join(folder, file))).data ?? [])
      // A killed conversation leaves its file, and after a reboot its pid may be another program's.
      .filter(({ pid, startedAt }) => startedAt > bootedAt && isRunning(pid))
      .map(({ sessionId: id, pid, cwd, name, status = '', waitingFor }) => {
        return { id, pid, cwd, name, waitingFor, state: ownValue(STATUSES, status) ?? 'unknown' };
      })
  );
}
