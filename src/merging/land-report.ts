// Gathers what a land card tells the owner.

import { isDeepStrictEqual } from 'node:util';
import { printable, shorten } from '../base/text.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { type Item, isOpen } from '../room/item.ts';
import { resultOf } from '../room/item-sections.ts';
import { type Look, type StoredReport, storedReportOf, withVerdicts } from '../room/land-report.ts';
import { describeChecks, describeLook, landRows } from '../room/land-words.ts';
import { itemIn, type Room } from '../room/room.ts';
import { unverifiedIn } from '../room/unverified.ts';
import { verdictsOf } from '../room/verdicts.ts';
import type { Contents } from '../workspace/contents.ts';
import { diffOf, type Range } from '../workspace/diff.ts';
import type { Workspace } from '../workspace/layout.ts';

/** A Result is cut to this on the card. The item has the rest. */
const LONGEST_RESULT = 400;

type Subject = {
  workspace: Workspace;
  base: string;
  range: Range;
  contents: Contents;
  summary?: string;
  /** What the history has to say, apart from the contents. */
  looks?: Look[];
};

/** The gate has passed, or there is none. */
export async function reportOn(room: Room, subject: Subject): Promise<StoredReport> {
  const { workspace, base, range, contents } = subject;
  const { repo } = workspace;
  const gate = workspace.gate?.command;
  const diff = await diffOf(repo, range);
  const { looksIn } = await import('./looks/looks.ts');
  const open = room.items.filter(isOpen).map(({ id }) => id);
  const { merged, carried, removed } = contents;
  const looks: Look[] = [
    ...(await looksIn({ repo, range, diff, gate })),
    { kind: 'carried', names: carried },
    { kind: 'reverted', names: removed },
    ...(subject.looks ?? []),
    { kind: 'reopened', names: open.filter((id) => merged.includes(id)) },
    { kind: 'still_open', names: open.filter((id) => ![...merged, ...carried].includes(id)) },
  ];
  const items = merged
    .flatMap((id) => itemIn(room, id) ?? [])
    .map((item) => ({
      id: item.id,
      title: shorten(item.title, 200),
      commit: item.merged || lastRejected(item),
      done: shorten(resultOf(item.doc).done, LONGEST_RESULT),
      unverified: unverifiedIn([item])[0]?.text ?? '',
    }));
  const given = printable(subject.summary ?? '').trim();
  return {
    summary: given || standingSummary(room, repo, items),
    base,
    size: { files: diff.files.length, added: diff.added, removed: diff.removed },
    gate,
    items,
    looks: looks.filter(({ names }) => names.length > 0),
  };
}

/** An item that was sent back no longer says what was merged, and its rejection still stands. */
function lastRejected({ doc }: Item): string {
  return verdictsOf(doc).findLast(({ verdict }) => verdict === 'changes')?.commit ?? '';
}

/** A card that replaces another keeps its summary, as long as it is about the same work. */
function standingSummary(room: Room, repo: string, items: StoredReport['items']) {
  const last = room.cards.findLast(
    (card) => card.type === 'land' && card.doc.field('repo') === repo,
  );
  const report =
    last && (isUndecided(last) || last.status === 'superseded') && storedReportOf(last);
  const commits = (list: typeof items) => list.map(({ commit }) => commit);
  return report && isDeepStrictEqual(commits(report.items), commits(items))
    ? report.summary
    : undefined;
}

export function hasSummaryOf(card: Card, { summary }: StoredReport): boolean {
  return storedReportOf(card)?.summary === summary;
}

/** The card's "Why it matters", for whoever reads its file. */
export function reportAsText(room: Room, report: StoredReport): string {
  return landRows(withVerdicts(room, report), room.name)
    .map(({ text }) => text)
    .join('\n\n');
}

/** For whoever raised the card. */
export function reportInBrief(room: Room, report: StoredReport): string {
  const looks = report.looks.map((look) => describeLook(look, report.base).replace(/\.?$/, '.'));
  return [describeChecks(report, room.name), ...looks].join(' ');
}
