// What a land card tells the owner, as data. It is stored as JSON in the card's `report` field.

import * as z from 'zod/mini';
import type { Card } from './card.ts';
import { REVIEWED_COMMIT } from './review-items.ts';
import { itemIn, type Room } from './room.ts';
import { type DatedVerdict, standingVerdicts } from './verdicts.ts';

const text = z.string();

const lookSchema = z.object({
  kind: z.enum([
    // In the diff. Their names are files or packages.
    ...(['tests_removed', 'tests_skipped', 'gate_changed', 'ci_changed'] as const),
    ...(['new_dependencies', 'unread'] as const),
    // In the history. Their names are items or commits.
    ...(['revived', 'carried', 'reverted', 'unmerged', 'reopened', 'still_open'] as const),
    // Its one name is the reason why an earlier yes does not stand.
    'asked_again',
  ]),
  names: z.array(text),
});

const reportSchema = z.object({
  /** The lead's words. Without them, each item's `done` stands in. */
  summary: z.optional(text),
  base: text,
  size: z.object({ files: z.number(), added: z.number(), removed: z.number() }),
  /** The command that passed. Absent when nothing was checked. */
  gate: z.optional(text),
  /** `commit` is the item's own, as it was merged. */
  items: z.array(z.object({ id: text, title: text, commit: text, done: text, unverified: text })),
  looks: z.array(lookSchema),
  /** About the pull request that a yes may open or update. */
  note: z.optional(text),
});

/** Something that deserves a look before a yes. */
export type Look = z.infer<typeof lookSchema>;
export type StoredReport = z.infer<typeof reportSchema>;
export type ReportedItem = StoredReport['items'][number] & { verdicts: DatedVerdict[] };
export type LandReport = Omit<StoredReport, 'items'> & { items: ReportedItem[] };

/** A card from an earlier release has none, and is shown by its "Why it matters". */
export function storedReportOf({ type, doc }: Card): StoredReport | undefined {
  if (type !== 'land') return undefined;
  try {
    return reportSchema.parse(JSON.parse(doc.field('report')));
  } catch {
    return undefined;
  }
}

/** Verdicts are read from the items, since a review may end after the card was raised. */
export function withVerdicts(room: Room, report: StoredReport): LandReport {
  const items = report.items.flatMap((reported) => {
    const item = itemIn(room, reported.id);
    // A review that was merged, and added nothing, is no work to judge.
    if (item?.isReview && item.doc.field(REVIEWED_COMMIT) === reported.commit) return [];
    return { ...reported, verdicts: item ? standingVerdicts(item.doc, reported.commit) : [] };
  });
  return { ...report, items };
}

export function landReportOf(room: Room, card: Card): LandReport | undefined {
  const stored = storedReportOf(card);
  return stored && withVerdicts(room, stored);
}
