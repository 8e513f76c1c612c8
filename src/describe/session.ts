import type { Session, SessionState } from '../room/activity.ts';
import { isOpen } from '../room/item.ts';
import { itemIn } from '../room/room.ts';
import type { RoomView } from '../snapshot/snapshot.ts';
import type { RunningGate } from '../workspace/gate-progress.ts';
import { type Phrase, phrase } from './phrase.ts';

const STATES: Record<SessionState, Phrase> = {
  idle: phrase('idle'),
  busy: phrase('busy', 'good'),
  waiting: phrase('waiting', 'warn'),
  starting: phrase('starting', 'accent'),
  not_open: phrase('ended', 'faint'),
  unknown: phrase('unknown', 'faint'),
  limited: phrase('limited', 'bad'),
  no_status: phrase('running'),
};

export function sessionOf({ activity }: RoomView, member: string): Session | undefined {
  return activity.sessions.find((session) => session.member === member);
}

export function gateOf({ gates }: RoomView, member: string): RunningGate | undefined {
  return gates.find((gate) => gate.member.toLowerCase() === member.toLowerCase());
}

export function sessionState({
  state,
  lost,
  queued,
}: Pick<Session, 'state' | 'lost' | 'queued'>): Phrase {
  if (lost) return phrase('lost', 'bad');
  return queued ? phrase('queued', 'faint') : STATES[state];
}

/** Why a session is in its state, what it is doing now, or else what it works on. */
export function sessionNote(view: RoomView, session: Session): Phrase {
  if (session.waitingFor) return phrase(session.waitingFor, 'warn');
  if (session.unreachable) return phrase(session.unreachable, 'bad');
  const gate = gateOf(view, session.member);
  if (gate) return phrase(`gate: ${gate.command}`, 'accent');
  if (session.doing) return phrase(session.doing);
  const isLead = session.role === 'lead';
  const work = isLead
    ? view.room.head?.phase
    : itemIn(view.room, session.member.toUpperCase())?.title;
  return work ? phrase(work) : phrase(isLead ? 'leads the room' : session.role, 'faint');
}

/** The members who are not running, have work to do, and can be brought back. */
export function absentMembers({ room, activity }: RoomView): string[] {
  function isAbsent({ member, role, state, lost, down, queued }: Session): boolean {
    if (state !== 'not_open' || queued || role === 'guest') return false;
    if (role !== 'worker') return Boolean(lost || down);
    const item = itemIn(room, member.toUpperCase());
    return item !== undefined && (lost || down ? isOpen(item) : item.state === 'doing');
  }
  return room.brief.closed ? [] : activity.sessions.filter(isAbsent).map(({ member }) => member);
}
