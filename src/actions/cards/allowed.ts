import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { didYouMean } from '../../base/text.ts';
import { type Allowed, appliesTo, listAllowed, removeAllowed } from '../../project/allowed.ts';
import { reposOf } from '../../project/repos.ts';
import type { Home } from '../../record/home.ts';
import { loadRoom } from '../../room/load.ts';
import { defineAction } from '../action.ts';
import { roomName, text } from '../inputs.ts';

export const showAllowed = defineAction({
  verb: 'allowed',
  summary: 'List the permission rules that the owner has allowed from cards.',
  input: z.object({ room: z.optional(roomName) }),
  run: ({ home }, { room }): Promise<Allowed[]> => allowedIn(home, room),
});

export const revokeAllowed = defineAction({
  verb: 'allowed --remove',
  summary: 'Remove a permission rule that was allowed from a card.',
  input: z.object({ room: z.optional(roomName), rule: text }),
  async run({ home }, { room, rule }): Promise<Allowed[]> {
    const all = await allowedIn(home, room);
    const named = all.filter((allowed) => allowed.rule === rule.trim());
    if (named.length === 0) {
      const rules = all.map((allowed) => allowed.rule);
      const hint = didYouMean(rule, rules) || ' See `rooms allowed`.';
      refuse(`No rule "${rule}" is allowed${room ? ` in ${room}` : ''}.${hint}`, 'not_found');
    }
    for (const allowed of named) removeAllowed(home, allowed);
    return named;
  },
});

async function allowedIn(home: Home, room: string | undefined): Promise<Allowed[]> {
  if (!room) return listAllowed(home);
  const repos = [undefined, ...reposOf(home, await loadRoom(home, room))];
  return listAllowed(home).filter((allowed) =>
    repos.some((repo) => appliesTo(allowed, { room, repo })),
  );
}
