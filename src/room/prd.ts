// The PRD and its refinements, and the gate that they put on building.
import type { Document } from '../record/document.ts';
import { readEntries, spellEntry } from '../record/prose.ts';
import { type BaseRecord, idsIn, type Source, shortHash, wordIn } from './record.ts';

export const MAX_PRD_LINES = 120;
export const RESEARCH_LIMITS = { capHours: 4, open: 3 } as const;

const PRD_STATUSES = ['draft', 'review', 'agreed'] as const;
const REFINEMENT_STATUSES = [...PRD_STATUSES, 'superseded'] as const;
const SIGNER = /^(?:[-*+]\s+)?([*_]{0,2})(lead|owner)(?::\1|\1:)/i;

export type Prd = BaseRecord<'prd'> & { status: (typeof PRD_STATUSES)[number] };

export type Refinement = BaseRecord<'refinement'> & {
  status: (typeof REFINEMENT_STATUSES)[number];
  touches: string[];
  supersedes: string[];
};

export function readPrd(source: Source): Prd {
  const { doc } = source;
  const status = wordIn(doc, 'status', PRD_STATUSES, 'draft');
  return { ...source, kind: 'prd', title: doc.field('title'), status };
}

export function readRefinement(source: Source): Refinement {
  const { doc } = source;
  return {
    ...source,
    kind: 'refinement',
    title: doc.field('title') || source.id,
    status: wordIn(doc, 'status', REFINEMENT_STATUSES, 'draft'),
    touches: idsIn(doc, 'touches'),
    supersedes: idsIn(doc, 'supersedes'),
  };
}

/** Identifies what the owner agrees to. Signing it, or saving it another way, changes nothing. */
export function wordingHash(doc: Document): string {
  const sections = doc.body.sections.filter(({ name }) => name.toLowerCase() !== 'sign-off');
  const parts = sections.flatMap(({ name }) => [name.toLowerCase(), doc.section(name)]);
  const links = ['touches', 'supersedes'].map((key) => idsIn(doc, key).join());
  return shortHash([...links, doc.preamble(), ...parts].join('\n'));
}

export function hasDrifted({ status, doc }: Prd | Refinement): boolean {
  const agreed = doc.field('agreed_hash');
  return status === 'agreed' && agreed !== '' && agreed !== wordingHash(doc);
}

export function signatureOf(doc: Document, signer: 'Lead' | 'Owner'): string {
  return signatureEntry(doc, signer)?.text ?? '';
}

export function sign(doc: Document, signer: 'Lead' | 'Owner', text: string): void {
  const entry = signatureEntry(doc, signer);
  const lines = spellEntry(`${signer}: `, text, SIGNER);
  if (entry) doc.replaceLines(entry.lines.slice(0, 1), lines);
  else doc.append('Sign-off', lines);
}

function signatureEntry(doc: Document, signer: string) {
  return readEntries(doc.lines('Sign-off'), SIGNER).findLast(
    ({ marker }) => marker[2]?.toLowerCase() === signer.toLowerCase(),
  );
}
