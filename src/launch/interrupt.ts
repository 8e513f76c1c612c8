import { press } from '../../tmux/panes.ts';
import { adapterOf } from '../agents/registry.ts';
import { memberIn } from '../change/actor.ts';
import type { Context } from '../change/context.ts';
import type { Home } from '../record/home.ts';
import type { Session } from '../room/activity.ts';
import { paneOf, watchUntil } from '../sessions/lookup.ts';
import { machineOf } from '../sessions/machine.ts';
import { listMembers } from '../sessions/member.ts';
import { type Observation, observe } from '../sessions/observe.ts';
import { withTmux } from '../sessions/pane.ts';

const TAKES_EFFECT_MS = 10_000;

/** At the prompt or on a start-up dialog, the same key would mean something else. */
function isInTurn({ session }: Observation): boolean {
  return session.state === 'busy' || session.state === 'waiting';
}

export async function endTurn(home: Home, observation: Observation): Promise<Session> {
  const { member, session } = observation;
  const pane = paneOf(observation);
  if (!isInTurn(observation) && session.state !== 'no_status') return session;
  const key = member.launch?.oneShot
    ? 'C-c'
    : adapterOf(home.config(), member.backend).interruptKey;
  await withTmux(() => press(machineOf(home, member), pane, key));
  return (await watchUntil(home, member, (now) => !isInTurn(now), TAKES_EFFECT_MS)).session;
}

/** Ends every turn in the room but the caller's own. */
export async function interruptRoom(
  { home, actor }: Context,
  { room }: { room: string },
): Promise<void> {
  const others = listMembers(home, room).filter(({ name }) => name !== memberIn(actor, room));
  const running = (await observe(home, others)).filter(({ pane }) => pane && !pane.dead);
  await Promise.all(running.map((observation) => endTurn(home, observation)));
}
