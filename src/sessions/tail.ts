import { setTimeout as sleep } from 'node:timers/promises';
import type { Utterance } from '../agents/common/adapter.ts';
import type { Home } from '../record/home.ts';
import { requireRoom } from '../room/load.ts';
import { normalMemberName, requireMember } from './lookup.ts';
import { labelOf, listMembers, type Member } from './member.ts';
import { TranscriptFile } from './transcript-file.ts';

export type Said = Utterance & { member: string };
export type TailRequest = { room: string; member?: string; backlog: number; follow: boolean };

const LOOK_EVERY_MS = 500;

/** What members say and which tools they call, in time order. It follows newcomers too. */
export async function* tail(
  home: Home,
  { room, member, backlog, follow }: TailRequest,
): AsyncGenerator<Said> {
  await requireRoom(home, room);
  const only =
    member && (await requireMember(home, { room, member: normalMemberName(member) })).name;
  const files = new Map<string, TranscriptFile | undefined>();
  async function readNew(member: Member): Promise<Utterance[]> {
    const path = member.conversation?.transcript ?? '';
    if (!files.get(path)) files.set(path, await TranscriptFile.of(home, member));
    // A machine that cannot be reached is asked again at the next look.
    return (
      (await files
        .get(path)
        ?.readLater()
        .catch(() => [])) ?? []
    );
  }
  async function news(): Promise<Said[]> {
    const members = listMembers(home, room).filter(({ name }) => !only || name === only);
    const batches = members.map(async (each) =>
      (await readNew(each)).map((utterance) => ({ ...utterance, member: labelOf(each) })),
    );
    return (await Promise.all(batches)).flat().sort((a, b) => a.at - b.at);
  }
  const earlier = await news();
  yield* earlier.slice(Math.max(0, earlier.length - backlog));
  while (follow) {
    await sleep(LOOK_EVERY_MS);
    yield* await news();
  }
}
