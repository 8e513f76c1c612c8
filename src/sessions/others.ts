// The conversations on this machine that belong to no room. Rooms only looks at them.
import type { RunningConversation } from '../agents/common/adapter.ts';
import { PROGRAMS } from '../agents/registry.ts';
import type { Home } from '../record/home.ts';
import { listMembers } from './member.ts';

/** `program` is the agent program's name in a sentence. */
export type OtherSession = RunningConversation & { program: string };

export async function otherSessions(home: Home): Promise<OtherSession[]> {
  const running = await Promise.all(
    PROGRAMS.map(async ({ label, adapter }) => {
      const found = (await adapter?.driver())?.running?.(home) ?? [];
      return found.map((conversation) => ({ ...conversation, program: label }));
    }),
  );
  const all = running.flat();
  if (all.length === 0) return [];
  const members = new Set(listMembers(home).map(({ conversation }) => conversation?.id));
  return all.filter(({ id }) => !members.has(id)).sort((a, b) => a.pid - b.pid);
}
