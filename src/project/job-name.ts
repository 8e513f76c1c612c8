// Names a job's room after what was asked.
import type { Home } from '../record/home.ts';
import { slugOf } from '../record/layout.ts';
import { readRoomFile, roomExists } from '../room/load.ts';

const NAME_WORDS = 3;
const LONGEST_WORD = 12;

const FILLER = new Set(
  `a an the and or of in on at to for from with by into as is are be it its this that so
   i we you my our me us please can could would should want need let lets`.split(/\s+/),
);

function wordsOf(title: string): string[] {
  return title
    .replace(/['’]/g, '')
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .flatMap((word) => slugOf(word).split('-'))
    .filter((word) => word !== '' && !FILLER.has(word))
    .map((word) => word.slice(0, LONGEST_WORD));
}

/**
 * The title's first words. If a room has that name, a word that sets this job apart is added, or
 * failing that a number. Hold `locks.jobName` until the room is made.
 */
export async function freeJobName(home: Home, title: string): Promise<string> {
  const words = wordsOf(title);
  const stem = words.slice(0, NAME_WORDS).join('-') || 'job';
  const holder = await readRoomFile(home, stem, 'BRIEF.md');
  if (!holder) return stem;
  const shared = holder.kind === 'brief' ? wordsOf(holder.title) : [];
  for (const word of words.slice(NAME_WORDS).filter((each) => !shared.includes(each))) {
    if (!(await roomExists(home, `${stem}-${word}`))) return `${stem}-${word}`;
  }
  let number = 2;
  while (await roomExists(home, `${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}
