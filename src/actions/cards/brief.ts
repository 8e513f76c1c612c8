import * as z from 'zod/mini';
import { loadRoom, recordIn } from '../../room/load.ts';
import { bindingSet, isBuildLocked } from '../../room/room.ts';
import { recordJson } from '../../snapshot/record-json.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';

export const showBrief = defineAction({
  verb: 'brief',
  summary: 'Print what binds the work: the PRD, then its agreed refinements',
  input: z.object({ room: roomName }),
  async run({ home }, { room: name }): Promise<{ json: object[]; text: string }> {
    const room = await loadRoom(home, name);
    // An unreadable PRD must be reported, not passed over.
    const first = recordIn(room, room.prd || isBuildLocked(room) ? 'PRD' : 'BRIEF');
    const records = room.prd ? bindingSet(room) : [first];
    return {
      json: records.map((record) => recordJson(home, name, record)),
      text: records.map(({ doc }) => doc.readable().trim()).join('\n\n'),
    };
  },
});
