// Rooms' own messages often end in a command to run. A phone has no terminal, so the page leaves
// that advice out, and offers a button where it has one.

import type { InboxCard } from '../../../src/room/inbox.ts';

const COMMAND = /`rooms [a-z][^`\n]*`|(?<=\b[Rr]un )`git [^`\n]*`|(?<=: )rooms [a-z]+ [^\n]*/;
const QUOTE_OR_COMMAND = new RegExp(`"[^"]*"|${COMMAND.source}`, 'g');
const MARK = '\ue000';
/** A clause that only leads up to the command, or an alternative that goes with it. */
const LEAD_IN = /^(?:To|For|If) /;
/** These lines quote an agent or a reviewer, whose words are never cut. */
const QUOTED = /^(?:[-*•>] |Unverified:|\s)/;

export function withoutCommands(text: string): string {
  const lines = text.split('\n').map((line) => (QUOTED.test(line) ? line : cutLine(line)));
  return lines.join('\n').trim() || text;
}

/** Only what rooms wrote is cut. On a worker's need, that is the last paragraph. */
export function reasonsOf({ why = '', kind, owner_only, source, document }: InboxCard): string {
  const isByRooms = owner_only || (source !== undefined && !document);
  if (!isByRooms) return why;
  const start = kind === 'ask' && !owner_only ? why.lastIndexOf('\n\n') : -1;
  return start < 0
    ? withoutCommands(why)
    : `${why.slice(0, start)}\n\n${withoutCommands(why.slice(start))}`;
}

function cutLine(line: string): string {
  const marked = line.replace(QUOTE_OR_COMMAND, (found) => (found[0] === '"' ? found : MARK));
  const sentences = marked.split(/(?<=[.?!]) /);
  return sentences.map(cutSentence).filter(Boolean).join(' ');
}

function cutSentence(sentence: string): string {
  if (!sentence.includes(MARK)) return sentence;
  const clauses = sentence.split(/(?<=[,;:]) /);
  const first = clauses.findIndex((clause) => clause.includes(MARK));
  const kept = clauses.slice(0, first).join(' ');
  return LEAD_IN.test(kept) ? '' : kept.replace(/[,;:]$/, '.');
}
