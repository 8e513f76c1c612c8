import { statSync } from 'node:fs';
import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { expandHome } from '../../base/paths.ts';
import type { Started } from '../../launch/bring-up.ts';
import { checkedChoices, usualFolder } from '../../launch/choices.ts';
import { seatNames } from '../../launch/member-spec.ts';
import { resume } from '../../launch/resume.ts';
import { loadRoom } from '../../room/load.ts';
import { memberNameObjection } from '../../room/member-name.ts';
import { readMember } from '../../sessions/member.ts';
import { newMember } from '../../sessions/new-member.ts';
import { LOCAL } from '../../sessions/targets.ts';
import { defineAction } from '../action.ts';
import { flag, roomName } from '../inputs.ts';
import { choiceInputs, memberName } from '../member-inputs.ts';

const { target, backend } = choiceInputs;

export const openSeat = defineAction({
  verb: 'open',
  summary: 'Open a standing session in a room, continuing its last conversation.',
  input: z.object({
    room: roomName,
    name: memberName,
    cwd: z.optional(z.string()),
    target,
    backend,
    fresh: flag,
  }),
  async run(context, { room, name, cwd: typed, target, backend, fresh }): Promise<Started> {
    const { home } = context;
    const objection = memberNameObjection(name);
    if (objection) refuse(objection);
    if ((await loadRoom(home, room)).brief.paused)
      refuse(`${room} is paused. Run \`rooms resume ${room}\` first.`);
    const known = readMember(home, room, name);
    const isLocal = (target ?? known?.target ?? LOCAL) === LOCAL;
    const named = typed && isLocal ? expandHome(typed, home.user, context.cwd) : typed;
    if (named && isLocal && !statSync(named, { throwIfNoEntry: false })?.isDirectory()) {
      refuse(`${named} is not a folder. Check --cwd.`);
    }
    const hasPlace =
      known !== undefined ||
      (await seatNames(context, room).catch((): string[] => [])).includes(name);
    const cwd = named ?? (hasPlace ? undefined : await usualFolder(context, room));
    const choices = checkedChoices(context, { cwd, target, backend });
    return resume(context, known ?? newMember(home, { room, name }, 'seat'), { choices, fresh });
  },
});
