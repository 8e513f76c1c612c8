import { refuse } from '../../../src/base/errors.ts';
import { printable } from '../../../src/base/text.ts';
import type { Home } from '../../../src/record/home.ts';
import { normalId, splitId } from '../../../src/record/layout.ts';
import { loadRecord } from '../../../src/room/load.ts';
import { recordJson } from '../../../src/snapshot/record-json.ts';
import { defineCommand, type Report } from '../../cli/command.ts';

const BY_HAND =
  "Note: this answer is not in the room's log. It was edited by hand, or came with an older record.";

export default defineCommand({
  summary: 'Print one record',
  details: "The id is an item's, a card's, a prompt's or a refinement's, or BRIEF, NOW or PRD.",
  args: ['room', 'id'],
  examples: ['rooms show export D02'],
  async run({ home }, { room, id }) {
    if (splitId(id)?.prefix === 'Q') return showPrompt(home, room, normalId(id));
    const record = await loadRecord(home, room, id);
    const json = recordJson(home, room, record);
    const text = printable(record.doc.readable()).trim();
    return { json, text: json.answer?.by_hand ? `${text}\n\n${BY_HAND}` : text };
  },
});

/** An agent's prompt has no file, so it is given the shape of a card. */
async function showPrompt(home: Home, room: string, id: string): Promise<Report> {
  const { readRoomView } = await import('../../../src/snapshot/snapshot.ts');
  const { activity } = await readRoomView(home, room);
  const { title, member, detail, options } =
    activity.prompts.find((prompt) => prompt.id === id) ??
    refuse(`No agent in ${room} is waiting on ${id}. See \`rooms inbox\`.`, 'not_found');
  const fields = { id, title, type: 'prompt', member };
  const choices = options.map(({ key, label }) => `${key}) ${label}`).join('\n');
  return {
    json: { id, title, fields, sections: { Detail: detail, Options: choices }, options },
    text: printable([`${id} from ${member}: ${title}`, detail, choices].join('\n\n')).trim(),
  };
}
