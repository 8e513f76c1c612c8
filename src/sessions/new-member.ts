import { DEFAULT_BACKEND } from '../agents/registry.ts';
import { withLock } from '../base/locks.ts';
import type { Home } from '../record/home.ts';
import type { MemberRole } from '../room/activity.ts';
import { FIRST_MARKS, ignoringSetUp } from './life.ts';
import { launchLock, type Member, type MemberKey } from './member.ts';
import { type Observation, observeOne } from './observe.ts';
import { findMember } from './recover.ts';
import { LOCAL } from './targets.ts';

export function newMember(home: Home, key: MemberKey, role: MemberRole): Member {
  const socket = home.env.ROOMS_TMUX_SOCKET || undefined;
  const place = { backend: DEFAULT_BACKEND, target: LOCAL, socket, cwd: '' };
  return { ...key, role, ...FIRST_MARKS, ...place, choices: {} };
}

/** Takes the member's launch lock, and looks at the member again once it is held. */
export function withLaunchLock<Result>(
  home: Home,
  fallback: Member,
  work: (observation: Observation) => Promise<Result>,
): Promise<Result> {
  return withLock(launchLock(home, fallback), async () => {
    const member = (await findMember(home, fallback)) ?? fallback;
    return work(await observeOne(home, ignoringSetUp(member)));
  });
}
