import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { adapterOf } from '../../agents/registry.ts';
import { refuse } from '../../base/errors.ts';
import { STEERING } from '../../change/actor.ts';
import { changeRoom } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import { asRunning, bringUp, type Started, type StartOptions } from '../../launch/bring-up.ts';
import { checkedChoices, choiceInputs } from '../../launch/choices.ts';
import { settleCost } from '../../launch/usage.ts';
import { loadRoom } from '../../room/load.ts';
import { watchUntil } from '../../sessions/lookup.ts';
import { readMember, staysStopped } from '../../sessions/member.ts';
import { newMember, withLaunchLock } from '../../sessions/new-member.ts';
import { type Observation, observeOne } from '../../sessions/observe.ts';
import { requireSeen } from '../../sessions/pane.ts';
import { readRoomView } from '../../snapshot/snapshot.ts';
import { defineAction } from '../action.ts';
import { flag, note, roomName } from '../inputs.ts';
import { adoptConversation } from './adopt.ts';

export const startLead = defineAction({
  verb: 'spawn',
  summary: "Start the room's lead, or resume it. One that is running is left as it is.",
  who: STEERING,
  input: z.object({ room: roomName, kickoff: note, fresh: flag, ...choiceInputs }),
  async run(context, { room, kickoff, fresh, ...asked }): Promise<Started> {
    const choices = checkedChoices(context, asked);
    const started = await ensureLead(context, room, { choices, note: kickoff, fresh });
    const inUse = readMember(context.home, room, 'lead')?.choices ?? {};
    const isAsAsked = isDeepStrictEqual({ ...inUse, ...choices }, inUse);
    if (started.outcome !== 'running' || isAsAsked) return started;
    return refuse(
      `The lead is running with other settings. Run \`rooms stop ${room} lead\`, then this again.`,
    );
  },
});

export const wakeLead = defineAction({
  verb: 'wake',
  summary: 'Have the lead look at the room now, starting it if need be.',
  who: STEERING,
  input: z.object({ room: roomName }),
  async run(context, { room }): Promise<Started> {
    const { sentence } = await readRoomView(context.home, room);
    const text = `Please look at the room. ${sentence}`;
    await changeRoom(context, room, (change) =>
      change.announce({ to: 'lead', kind: 'status', text }),
    );
    return ensureLead(context, room);
  },
});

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
    const found = id ? await adapterOf(home.config(), member.backend).find?.(id, home) : undefined;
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
