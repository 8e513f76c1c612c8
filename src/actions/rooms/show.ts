import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { printable } from '../../base/text.ts';
import { commitOfWork } from '../../merging/verdict.ts';
import type { Home } from '../../record/home.ts';
import { splitId } from '../../record/layout.ts';
import { rulesCaption } from '../../room/activity.ts';
import { editDetails, whatHappened } from '../../room/edit-row.ts';
import { isEdited } from '../../room/hand-edit.ts';
import type { Item } from '../../room/item.ts';
import { journeyOf } from '../../room/journey.ts';
import { loadRecord, loadRoom } from '../../room/load.ts';
import { describeVerdict } from '../../room/verdict-words.ts';
import { datedVerdicts, standingVerdicts, verdictsOf } from '../../room/verdicts.ts';
import { recordJson } from '../../snapshot/record-json.ts';
import { readRoomView } from '../../snapshot/snapshot.ts';
import { defineAction } from '../action.ts';
import { recordId, roomName } from '../inputs.ts';

/** A record as data, and as text that is safe to print. */
export type Shown = { json: object; text: string };

const BY_HAND =
  "Note: this answer is not in the room's log. It was edited by hand, or came with an older record.";

export const showRecord = defineAction({
  verb: 'show',
  summary: 'Read one record: an item, a card, BRIEF or PRD',
  input: z.object({ room: roomName, id: recordId }),
  async run({ home }, { room, id }): Promise<Shown> {
    if (splitId(id)?.prefix === 'Q') return showPrompt(home, room, id);
    const record = await loadRecord(home, room, id);
    const json = recordJson(home, room, record);
    const whole = printable(record.doc.readable()).trim();
    // A land card's body says the same in words.
    const text = record.kind === 'card' ? whole.replace(/^report: "?\{.*\n/m, '') : whole;
    if (isEdited(record)) {
      const note = `Note: ${whatHappened(record)}, and is shown as it was. The owner settles that in the inbox.`;
      return { json, text: `${text}\n\n${printable(`${note}\n${editDetails(record)}`)}` };
    }
    if (record.kind === 'item') {
      const shown = { json, text: text + (await stageNote(home, room, record)) };
      return verdictsOf(record.doc).length > 0 ? withVerdicts(home, room, record, shown) : shown;
    }
    return { json, text: json.answer?.by_hand ? `${text}\n\n${BY_HAND}` : text };
  },
});

/** Once work is handed in, its stored state no longer says where it is. */
async function stageNote(home: Home, room: string, item: Item): Promise<string> {
  if (item.state !== 'review' && item.state !== 'done') return '';
  return printable(`\n\nStage: ${journeyOf(await readRoomView(home, room), item).words}.`);
}

/** Only git knows whether the work has moved on since a verdict. */
async function withVerdicts(home: Home, room: string, item: Item, shown: Shown): Promise<Shown> {
  const commit = await commitOfWork(home, await loadRoom(home, room), item);
  const standing = standingVerdicts(item.doc, commit).map(describeVerdict).join('; ');
  return {
    json: { ...shown.json, verdicts: datedVerdicts(item.doc, commit) },
    text: `${shown.text}\n\n${printable(`As it stands: ${standing}.`)}`,
  };
}

/** An agent's prompt has no file, so it is given the shape of a card. */
async function showPrompt(home: Home, room: string, id: string): Promise<Shown> {
  const { activity } = await readRoomView(home, room);
  const { title, member, detail, options, rules, questions } =
    activity.prompts.find((prompt) => prompt.id === id) ??
    refuse(`No agent in ${room} is waiting on ${id}. See \`rooms inbox\`.`, 'not_found');
  const fields = { id, title, type: 'prompt', member };
  const choices = options.map(({ key, label }) => `${key}) ${label}`).join('\n');
  const adds = rules && `${rulesCaption({ options })} ${rules.join(', ')}`;
  return {
    json: {
      id,
      title,
      fields,
      sections: { Detail: detail, Options: choices },
      options,
      rules,
      questions,
    },
    text: printable([`${id} from ${member}: ${title}`, detail, choices, adds].join('\n\n')).trim(),
  };
}
