import { join } from 'node:path';
import * as z from 'zod/mini';
import { refuse, refuseOn } from '../../base/errors.ts';
import { changeRoom } from '../../change/change.ts';
import { closedObjection } from '../../room/item-rules.ts';
import { hasNoLead } from '../../room/next-steps.ts';
import { problemWith } from '../../room/room.ts';
import { prdTemplate } from '../../room/templates.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';

export const startPrd = defineAction({
  verb: 'prd',
  summary: 'Start a PRD in a room that has none',
  input: z.object({ room: roomName }),
  run: (context, { room: name }) =>
    changeRoom(context, name, async (change): Promise<{ id: string; path: string }> => {
      const room = await change.room();
      refuseOn(closedObjection(room));
      if (room.prd || problemWith(room, 'PRD')) {
        const next = room.prd?.status === 'agreed' ? `rf ${name} new` : `prd ${name} review`;
        refuse(`${name} has a PRD already. Go on with \`rooms ${next}\`.`);
      }
      change.save({ file: 'PRD.md', doc: prdTemplate(room.title) });
      const text = `This room now needs a PRD. Fill it in, then run \`rooms prd ${name} review\`.`;
      const quiet = hasNoLead(room) || undefined;
      change.announce({ to: 'lead', kind: 'decision', text, about: 'PRD', quiet });
      return { id: 'PRD', path: join(context.home.root, name, 'PRD.md') };
    }),
});
