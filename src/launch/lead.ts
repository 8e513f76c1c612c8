import { refuse } from '../base/errors.ts';
import type { Context } from '../change/context.ts';
import { loadRoom } from '../room/load.ts';
import { findConversation } from '../sessions/driver.ts';
import { staysStopped } from '../sessions/life.ts';
import { watchUntil } from '../sessions/lookup.ts';
import { newMember, withLaunchLock } from '../sessions/new-member.ts';
import { type Observation, observeOne } from '../sessions/observe.ts';
import { requireSeen } from '../sessions/pane.ts';
import { adoptConversation } from './adopt.ts';
import { asRunning, bringUp, type Started, type StartOptions } from './bring-up.ts';
import { settleCost } from './usage.ts';

/** Never two leads: this starts one only when, under the lock, none can be found. */
export async function ensureLead(
  context: Context,
  room: string,
  options: StartOptions = {},
): Promise<Started> {
  const { home } = context;
  const { leadSession } = (await loadRoom(home, room)).brief;
  return withLaunchLock(home, newMember(home, { room, name: 'lead' }, 'lead'), async (first) => {
    const observation = options.oneShot ? first : await afterOneShot(context, first);
    const { member, session } = observation;
    if (member.launch) requireSeen(session);
    const isHeldBack = options.oneShot && staysStopped(member);
    if (session.state !== 'not_open' || isHeldBack) return asRunning(observation);

    // Its conversation may have been resumed by hand, where no hook of ours runs.
    const id = member.conversation?.id ?? leadSession;
    const found = id ? await findConversation(home, member, id) : undefined;
    if (found?.pid)
      return asRunning(await observeOne(home, await adoptConversation(context, member, id, found)));
    await settleCost(context, member);
    const transcript = member.conversation?.transcript ?? found?.transcript;
    const conversation = id ? { seenAt: 0, ...member.conversation, id, transcript } : undefined;
    return bringUp(context, { ...member, conversation }, options);
  });
}

async function afterOneShot(
  { home, progress }: Context,
  observation: Observation,
): Promise<Observation> {
  const isOver = ({ session }: Observation) =>
    session.state === 'not_open' || session.state === 'unknown';
  if (!observation.member.launch?.oneShot || isOver(observation)) return observation;
  progress('The lead is dealing with its messages. Waiting for that turn to end…');
  const last = await watchUntil(
    home,
    observation.member,
    (it) => isOver(it) || it.prompts.length > 0,
  );
  const [prompt] = last.prompts;
  if (prompt)
    refuse(`The lead waits for your answer to ${prompt.id}. See \`rooms inbox\`, then try again.`);
  return last;
}
