// Puts a land card's report into words, for the record, the command line, the dashboard and the page.
import { listed, plural, shorten } from '../base/text.ts';
import type { LandReport, Look, ReportedItem } from './land-report.ts';
import { describeVerdict } from './verdict-words.ts';

export type Row = {
  /** `said` is an agent's own account. The others are what rooms found. */
  tone: 'said' | 'good' | 'caution' | 'plain';
  text: string;
};

/** A longer summary goes below the warnings, which it would push off a small screen. */
const LONGEST_ON_TOP = 300;

const LOOK_WORDS: Record<Look['kind'], (names: string, base: string) => string> = {
  tests_removed: (names) => `Tests removed: ${names}`,
  tests_skipped: (names) => `Tests skipped: ${names}`,
  gate_changed: (names) => `The gate itself changed: ${names}`,
  ci_changed: (names) => `CI changed: ${names}`,
  new_dependencies: (names) => `New dependencies: ${names}`,
  unread: (names) => `Not searched for removed tests or new dependencies: ${names}`,
  asked_again: (reason) => `You are asked again. ${reason}`,
  revived: (names, base) => `It brings back ${names}, which ${base} once had and no longer has.`,
  carried: (names) => `It also has unmerged work of ${names}, which another item built on.`,
  reverted: (names, base) => `It takes the reverted ${names} off ${base}.`,
  unmerged: (names) => `Done, with work that is not merged and does not land: ${names}.`,
  reopened: (names) => `Open again, and landing as last merged: ${names}.`,
  still_open: (names) => `Still open, and not part of this: ${names}.`,
};

export function describeLook({ kind, names }: Look, base: string): string {
  return LOOK_WORDS[kind](listed(names), base);
}

export function describeChecks(
  { size, gate }: Pick<LandReport, 'size' | 'gate'>,
  room: string,
): string {
  const checked = gate
    ? `The gate \`${shorten(gate, 80)}\` passed.`
    : `No gate is configured, so nothing was checked. To check it, run \`rooms setup\` in the repo, then \`rooms land ${room}\`.`;
  return `${plural(size.files, 'file')}, +${size.added} −${size.removed}. ${checked}`;
}

/** Most important first, since a small screen shows only the top. */
export function landRows(report: LandReport, room: string): Row[] {
  const { summary, gate, items, looks, base, note } = report;
  const [only] = items.length === 1 ? items : [];
  const account = summary ?? only?.done ?? '';
  const said: Row | false = account ? { tone: 'said', text: account } : false;
  const isLong = account.length > LONGEST_ON_TOP || account.split('\n').length > 4;
  const lookRows = looks.map(
    (look): Row => ({
      tone: look.kind === 'still_open' ? 'plain' : 'caution',
      text: describeLook(look, base),
    }),
  );
  const rows: (Row | false)[] = [
    !isLong && said,
    { tone: gate ? 'good' : 'caution', text: describeChecks(report, room) },
    ...lookRows.filter(({ tone }) => tone === 'caution'),
    ...items.map(
      ({ id, unverified }): Row | false =>
        unverified !== '' && { tone: 'caution', text: `Unverified: ${unverified} (${id})` },
    ),
    ...items.map((item) => itemRow(item, !account)),
    isLong && said,
    ...lookRows.filter(({ tone }) => tone === 'plain'),
    note ? { tone: 'plain', text: note } : false,
  ];
  return rows.filter((row) => row !== false);
}

function itemRow({ id, title, done, verdicts }: ReportedItem, withResult: boolean): Row {
  const rejection = verdicts.find(({ verdict, outdated }) => verdict === 'changes' && !outdated);
  const standing = verdicts.map(describeVerdict).join('; ') || 'not reviewed';
  const findings = rejection ? `: ${shorten(rejection.findings, 200)}` : '';
  const result = withResult && done ? `\n${shorten(done, 200)}` : '';
  const text = `${id}: ${shorten(title, 60)} · ${standing}${findings}${result}`;
  if (verdicts.length === 0) return { tone: 'plain', text };
  return {
    tone: rejection || verdicts.some(({ outdated }) => outdated) ? 'caution' : 'good',
    text,
  };
}

export const ROW_MARKS: Record<Row['tone'], string> = {
  said: '',
  good: '✓',
  caution: '!',
  plain: '·',
};
