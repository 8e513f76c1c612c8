import { printable } from '../../../src/base/text.ts';
import { loadRoom, recordIn } from '../../../src/room/load.ts';
import { bindingSet, isBuildLocked } from '../../../src/room/room.ts';
import { recordJson } from '../../../src/snapshot/record-json.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Print what binds the work: the PRD, then its agreed refinements',
  details: 'A room with no PRD gives its brief.',
  args: ['room'],
  examples: ['rooms brief export'],
  async run({ home }, { room: name }) {
    const room = await loadRoom(home, name);
    // An unreadable PRD must be reported, not passed over.
    const first = recordIn(room, room.prd || isBuildLocked(room) ? 'PRD' : 'BRIEF');
    const records = room.prd ? bindingSet(room) : [first];
    return {
      json: records.map((record) => recordJson(home, name, record)),
      text: records.map(({ doc }) => printable(doc.readable()).trim()).join('\n\n'),
    };
  },
});
