// How a message reads to an agent. Only rooms writes at the start of a line: every line of the
// sender's text is quoted, so no text can pass for another sender's.
import { printable } from '../base/text.ts';
import { kindLabel, type Message } from './message.ts';

/** Claude Code cuts hook text at 10,000 characters. This leaves room for a hook's own words. */
export const BATCH_LENGTH = 9000;

const PART_LENGTH = BATCH_LENGTH - 400;
const QUOTE = '> ';

/** The tags that agent programs wrap hook text in, which a message must not be able to close. */
const WRAPPER_TAG = /<(?=\/?(?:system-reminder|task-notification|hook_prompt))/gi;

/** The message in as many parts as it takes for each to fit in a batch. */
export function presentMessage(room: string, message: Message): string[] {
  const { id, from, to, re } = message;
  const reply = re === undefined ? '' : `, in reply to #${re}`;
  const heading = `[rooms ${room} #${id}] ${kindLabel(message)} from ${from} to ${to}${reply}`;
  const parts = quotedParts(printable(message.text).replace(WRAPPER_TAG, '‹'));
  return parts.map((part, index) => {
    const count = parts.length > 1 ? ` (part ${index + 1} of ${parts.length})` : '';
    return `${heading}${count}:${part}`;
  });
}

function quotedParts(text: string): string[] {
  const withinPart = new RegExp(`.{1,${PART_LENGTH / 2}}`, 'gsu');
  const parts: string[] = [];
  let part = '';
  for (const line of text.split(/[\n\u2028\u2029]/)) {
    const pieces = line.length > PART_LENGTH ? (line.match(withinPart) ?? []) : [line];
    for (const piece of pieces) {
      if (part !== '' && part.length + piece.length > PART_LENGTH) {
        parts.push(part);
        part = '';
      }
      part += `\n${QUOTE}${piece}`;
    }
  }
  return [...parts, part];
}
