import { Mailbox } from '../messages/mailbox.ts';
import type { Home } from '../record/home.ts';
import type { Activity } from '../room/activity.ts';
import { listMembers } from '../sessions/member.ts';
import { observe } from '../sessions/observe.ts';

/** What the members of these rooms are doing now, by room name. */
export async function readActivity(home: Home, names: string[]): Promise<Map<string, Activity>> {
  const activities = new Map<string, Activity>();
  for (const name of names) {
    const leadHasMail = new Mailbox(home, name, 'lead').hasMail();
    activities.set(name, { sessions: [], prompts: [], leadHasMail });
  }
  const members = names.flatMap((name) => listMembers(home, name));
  for (const { session, prompts } of await observe(home, members)) {
    activities.get(session.room)?.sessions.push(session);
    activities.get(session.room)?.prompts.push(...prompts);
  }
  return activities;
}
