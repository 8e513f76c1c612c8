import type { Agent } from '../agent/agent.ts';

type Report = { done: string; unverified?: string; next?: string };

/** Commits the work and hands the item to the lead. */
export async function handIn(agent: Agent, subject: string, report: Report): Promise<void> {
  const { done, unverified = 'none', next = 'none (last item)' } = report;
  await agent.commit(subject);
  const result = ['--done', done, '--unverified', unverified, '--next', next];
  await agent.rooms('done', agent.member.toUpperCase(), '--review', '--tick', 'all', ...result);
}

export function note(agent: Agent, text: string): Promise<unknown> {
  return agent.rooms('log', agent.member.toUpperCase(), text);
}
