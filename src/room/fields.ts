// The fields that each kind of record has, and what each holds.
import type { RecordKind } from '../record/layout.ts';

const words = (list: string) => list.split(' ');

export const KNOWN_FIELDS: Record<RecordKind, string[]> = {
  brief: words('title repos code lead lead_session sessions paused closed budget_usd issue'),
  now: words('phase since updated waiting resume'),
  prd: words('id title status agreed agreed_hash updated'),
  refinement: words('id title status touches supersedes agreed agreed_hash updated'),
  item: [
    ...words('id title state owner tier depends_on locks kind cap_h agent waiting reviews'),
    ...words('started merged cost_usd issue updated'),
  ],
  card: [
    ...words('id title type door decider status default due pick pick_reason blocks urgent'),
    ...words('source source_hash supersedes commit base_commit opened updated'),
  ],
};

export const SECTION_NAMES = {
  brief: ['Goal', 'Premises', 'Scope', 'Team', 'Where things are'],
  item: ['Acceptance', 'Inputs', 'Log', 'Result'],
  prd: [
    'Purpose',
    'Stakeholders',
    'Goals and non-goals',
    'Functional requirements',
    'Non-functional requirements',
    'Assumptions',
    'Constraints',
    'High-level execution',
    'Definition of done',
    'Open questions',
    'Sign-off',
  ],
  refinement: ['Trigger', 'Change', 'Why this stays inside the PRD', 'Effect on work', 'Sign-off'],
  card: ['Options', 'Steps', 'Why it matters', 'Questions', 'Answer'],
  /** Added to an item when there is something to put in them. */
  itemExtras: ['Needs', 'Summary', 'Verdicts'],
} as const;

/** One lower-case word from a fixed set. */
export const WORD_FIELDS: string[] = words('state status type door kind default pick');
export const TIME_FIELDS: string[] = words('due resume since started opened updated');

const LIST_FIELDS = words('depends_on blocks touches locks repos sessions');
const ID_FIELDS = words('id depends_on blocks touches supersedes reviews');

export function isListField(kind: RecordKind, key: string): boolean {
  return LIST_FIELDS.includes(key) || (kind === 'refinement' && key === 'supersedes');
}

export function holdsIds(key: string): boolean {
  return ID_FIELDS.includes(key);
}
