// The copy of a member that its pane carries, from which recover.ts restores it.
import { type Member, memberSchema } from '../state/files/members.ts';
import { FIRST_MARKS } from './life.ts';
import { hasBooted } from './member.ts';

/** A whole tmux command must fit in 16 KB. */
const LONGEST_NOTE = 8000;

export function noteFor(member: Member): string {
  const { room, name, role, backend, target, cwd, choices, launch } = member;
  const conversation = hasBooted(member) ? member.conversation : undefined;
  const lasting = { room, name, role, backend, target, cwd, launch, conversation, ...FIRST_MARKS };
  const encode = (kept: Member['choices']) =>
    Buffer.from(JSON.stringify({ ...lasting, choices: kept })).toString('base64url');
  const whole = encode(choices);
  return whole.length <= LONGEST_NOTE
    ? whole
    : encode({ ...choices, brief: undefined, title: undefined });
}

export function memberInNote(note: string): Member | undefined {
  try {
    return memberSchema().parse(JSON.parse(Buffer.from(note, 'base64url').toString()));
  } catch {
    return undefined;
  }
}
