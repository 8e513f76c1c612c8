import { printable } from '../../../src/base/text.ts';
import { loadRecord } from '../../../src/room/load.ts';
import { recordJson } from '../../../src/snapshot/record-json.ts';
import { defineCommand } from '../../cli/command.ts';

const BY_HAND =
  "Note: this answer is not in the room's log. It was edited by hand, or came with an older record.";

export default defineCommand({
  summary: 'Print one record',
  details: "The id is an item's, a card's or a refinement's, or BRIEF, NOW or PRD.",
  args: ['room', 'id'],
  examples: ['rooms show export D02'],
  async run({ home }, { room, id }) {
    const record = await loadRecord(home, room, id);
    const json = recordJson(home, room, record);
    const text = printable(record.doc.readable()).trim();
    return { json, text: json.answer?.by_hand ? `${text}\n\n${BY_HAND}` : text };
  },
});
