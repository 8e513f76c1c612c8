// Fetches the bases of the open rooms. It keeps no sweeper alive: an idle home fetches nothing.
import { existsSync } from 'node:fs';
import { noneIfRefused } from '../base/errors.ts';
import { MINUTE } from '../base/time.ts';
import { fetchBase, recount } from '../github/remote-base.ts';
import { reposOf, roomRepoOf, teamOf } from '../project/repos.ts';
import type { Home } from '../record/home.ts';
import type { Room } from '../room/room.ts';
import { nextFetchAt } from '../snapshot/remote-bases.ts';
import { remoteBaseFile } from '../state/files/github.ts';
import { baseOf } from '../workspace/integration.ts';
import { remoteNames } from '../workspace/refs.ts';
import type { HomeDuty } from './duty.ts';

/** Passes follow every change to the home, and a look costs a git process for each repo. */
const LOOK_EVERY_MS = 30_000;

export function fetchDuty(): HomeDuty {
  let lastAt = 0;
  return {
    name: 'fetching',
    async run({ context: { home }, snapshot, byHand }) {
      if (Math.abs(Date.now() - lastAt) < LOOK_EVERY_MS) return undefined;
      lastAt = Date.now();
      const open = snapshot.rooms.map(({ room }) => room).filter(({ brief }) => !brief.closed);
      const repos = new Set(open.flatMap((room) => reposOf(home, room)));
      const looks = [...repos].filter(existsSync).map((repo) => {
        const rooms = open.filter((room) => reposOf(home, room).includes(repo));
        // A broken repo or team file is reported by the commands that need it.
        return lookAt(home, repo, rooms, byHand).catch(noneIfRefused);
      });
      await Promise.all(looks);
      return undefined;
    },
  };
}

async function lookAt(home: Home, repo: string, rooms: Room[], byHand: boolean): Promise<void> {
  const files = remoteBaseFile.all(home).filter((file) => file.read()?.repo === repo);
  const known = files.flatMap((file) => file.read() ?? []);
  if (!byHand && known.length > 0 && known.every((each) => nextFetchAt(home, each) > Date.now())) {
    for (const each of known) await recount(home, each);
    return;
  }
  const hasRemote = (await remoteNames(repo)).length > 0;
  const bases = await basesOf(home, repo, hasRemote ? rooms : []);
  for (const file of files) if (!bases.has(file.read()?.base ?? '')) file.remove();
  const request = { timeoutMs: MINUTE, ...(byHand && { freshMs: 0 }) };
  for (const [base, github] of bases) await fetchBase(home, { repo, base, github }, request);
}

/** Each base that these rooms use, with its team's `repo.github`. */
async function basesOf(home: Home, repo: string, rooms: Room[]) {
  const bases = new Map<string, string | undefined>();
  for (const room of rooms) {
    const team = await teamOf(home, room, repo).catch(noneIfRefused);
    const base = await baseOf(roomRepoOf(room, repo, team)).catch(noneIfRefused);
    if (base) bases.set(base.name, bases.get(base.name) ?? team?.repo.github);
  }
  return bases;
}
