// An item's Acceptance, Inputs, Log, Needs and Result: how each is read and written.
import { clock } from '../base/time.ts';
import type { Document } from '../record/document.ts';
import { readEntries, spellEntry } from '../record/prose.ts';

/** A check box at any depth, or a bullet without one, which counts as unticked. */
const CRITERION = /^(?:(\s*(?:[-*+]|\d+[.)])\s*)\[([ \u00a0xX✓]?)\](?:\s|$)|((?:[-*+]|\d+[.)])\s))/;
const BULLET = /^(?:[-*+]|\d+[.)])\s/;
const RESULT_LABEL = /^(?:[-*+]\s+)?([*_]{0,2})(done|artifacts|unverified|next)(?::\1|\1:)/i;

export const RESULT_LABELS = ['Done', 'Artifacts', 'Unverified', 'Next'] as const;
export type ResultLabel = (typeof RESULT_LABELS)[number];
export type Result = Record<Lowercase<ResultLabel>, string>;
export type Criterion = { text: string; ticked: boolean };

export function acceptanceOf(doc: Document): Criterion[] {
  return readEntries(doc.lines('Acceptance'), CRITERION).map(({ marker, text }) => ({
    text,
    ticked: (marker[2] ?? '').trim() !== '',
  }));
}

export function addCriterion(doc: Document, text: string): void {
  doc.append('Acceptance', spellEntry('- [ ] ', text, CRITERION));
}

/** Ticks a line, counting from zero. */
export function tickCriterion(doc: Document, index: number): void {
  const entry = readEntries(doc.lines('Acceptance'), CRITERION)[index];
  if (!entry || entry.marker[2]?.trim()) return;
  const [whole, beforeBox, , bareBullet] = entry.marker;
  const rest = entry.marker.input.slice(whole.length);
  doc.replaceLines(entry.lines.slice(0, 1), [`${beforeBox ?? bareBullet}[x] ${rest}`]);
}

/** The bullets of a section. Text with no bullets counts as one. */
export function bulletsOf(doc: Document, section: string): string[] {
  const bullets = listedBullets(doc, section);
  return (bullets.length > 0 ? bullets : [doc.section(section)]).filter(Boolean);
}

export function listedBullets(doc: Document, section: string): string[] {
  return readEntries(doc.lines(section), BULLET).map(({ text }) => text);
}

export function addBullet(doc: Document, section: string, text: string): void {
  doc.append(section, spellEntry('- ', text, BULLET));
}

export function addLogLine(doc: Document, at: Date, author: string, text: string): void {
  doc.append('Log', spellEntry(`- ${clock(at)}Z ${author}: `, text, BULLET));
}

export function resultOf(doc: Document): Result {
  const result: Result = { done: '', artifacts: '', unverified: '', next: '' };
  for (const { marker, text } of readEntries(doc.lines('Result'), RESULT_LABEL)) {
    if (text) result[marker[2]?.toLowerCase() as keyof Result] = text;
  }
  return result;
}

export function setResult(doc: Document, label: ResultLabel, text: string): void {
  const entry = readEntries(doc.lines('Result'), RESULT_LABEL).findLast(
    ({ marker }) => marker[2]?.toLowerCase() === label.toLowerCase(),
  );
  const lines = spellEntry(`${entry?.marker[0] ?? `${label}:`} `, text, RESULT_LABEL);
  if (entry) doc.replaceLines(entry.lines, lines);
  else doc.append('Result', lines);
}
