// What reviewers have said of an item's work: its Verdicts section, one line for each.
import type { Document } from '../record/document.ts';
import { quoted, readValue } from '../record/values.ts';

export const VERDICTS = ['accept', 'changes'] as const;

export type Verdict = {
  verdict: (typeof VERDICTS)[number];
  /** The id of a review item, or `owner`, `lead` or another member's name. */
  by: string;
  /** The commit that was judged. Research has none. */
  commit: string;
  findings: string;
};

/** `outdated`: the work has moved on from the commit that was judged. */
export type DatedVerdict = Verdict & { outdated: boolean };

const LINE = /^[-*+]\s+(accept|changes) · ([^·]+) · ([0-9a-f]+|-)(?: · (.*))?$/;

export function addVerdict(doc: Document, { verdict, by, commit, findings }: Verdict): void {
  const parts = [verdict, by, commit || '-', findings && quoted(findings)];
  doc.append('Verdicts', [`- ${parts.filter(Boolean).join(' · ')}`]);
}

/** Oldest first. */
export function verdictsOf(doc: Document): Verdict[] {
  return doc.lines('Verdicts').flatMap(({ text }) => {
    const [, word, by = '', commit = '', findings = ''] = LINE.exec(text.trim()) ?? [];
    const verdict = VERDICTS.find((each) => each === word);
    if (!verdict) return [];
    return { verdict, by, commit: commit === '-' ? '' : commit, findings: readValue(findings) };
  });
}

export function datedVerdicts(doc: Document, commit: string): DatedVerdict[] {
  return verdictsOf(doc).map((verdict) => ({ ...verdict, outdated: verdict.commit !== commit }));
}

/** Each reviewer's last word on this commit or, when nobody has judged it, on earlier ones. */
export function standingVerdicts(doc: Document, commit: string): DatedVerdict[] {
  const last = [...new Map(datedVerdicts(doc, commit).map((it) => [it.by, it])).values()];
  const current = last.filter(({ outdated }) => !outdated);
  return current.length > 0 ? current : last;
}
