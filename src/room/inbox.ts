// The owner's one queue. These shapes are the JSON of `rooms inbox` and of the page.

import { MINUTE, stamp } from '../base/time.ts';
import type { Prompt } from './activity.ts';
import {
  type Card,
  choicesOf,
  documentIdOf,
  hasDefault,
  kindOf,
  onlyOwnerAnswers,
  versionOf,
  wordsTakenBy,
} from './card.ts';
import { type CardKind, type CardType, storedTypeOf } from './card-kinds.ts';
import { type Option, questionsOf, type Remark } from './card-sections.ts';
import { weightOf } from './card-weights.ts';
import { editDetails, editOptions, editVersion, whatHappened } from './edit-row.ts';
import { withOpenDependents } from './graph.ts';
import type { EditedHold } from './hand-edit.ts';
import { type LandReport, landReportOf } from './land-report.ts';
import { type HandEdit, shortHash } from './record.ts';
import type { Room } from './room.ts';

export type InboxCard = {
  room: string;
  room_title: string;
  /** Its room is paused. */
  paused?: boolean;
  id: string;
  /** The `type` in its file. Front ends go by the fields below, and never by this. */
  kind: CardType | 'prompt';
  label: string;
  /** No agent may relay the answer, and a browser must be signed in to give it. */
  owner_only: boolean;
  words: CardKind['words'];
  /** The id of a record to read first. */
  document?: string;
  has_diff?: boolean;
  /** `why` is shown exactly as written, with no markup. */
  verbatim?: boolean;
  title: string;
  urgent?: string;
  hard_to_undo: boolean;
  waiting_min: number;
  updated: string;
  version: string;
  /** How many open items wait on it, directly or through dependencies. */
  blocking_score: number;
  /** Those items, and the sum of their caps in hours. */
  holds: string[];
  held_hours: number;
  options: Option[];
  pick?: { key: string; reason: string };
  why?: string;
  /** On a land card, `why` as data. Front ends show it instead. */
  report?: LandReport;
  steps?: string[];
  free_text?: boolean;
  due_at?: string;
  default_key?: string;
  thread?: Remark[];
  source?: string;
  /** What became of the record's file. The options then restore it or confirm the edit. */
  edited?: HandEdit['cause'];
  /** For a prompt: who waits, and the whole of what it asks. */
  member?: string;
  detail?: string;
  detail_format?: Prompt['format'];
  questions?: Prompt['questions'];
  rules?: string[];
};

export function inboxCard(room: Room, card: Card, now: Date): InboxCard {
  const { doc } = card;
  const kind = kindOf(card);
  const { items, hours } = weightOf(room, card);
  const options = choicesOf(card);
  const steps = doc.section('Steps').split('\n').filter(Boolean);
  const thread = questionsOf(doc);
  const isCall = hasDefault(card);
  return {
    room: room.name,
    room_title: room.title,
    paused: room.brief.paused || undefined,
    id: card.id,
    kind: storedTypeOf(card.type),
    label: kind.label,
    owner_only: onlyOwnerAnswers(card),
    words: wordsTakenBy(card),
    document: documentIdOf(card),
    has_diff: kind.document === 'diff' || undefined,
    verbatim: kind.isVerbatim,
    title: card.title,
    urgent: card.urgent || undefined,
    hard_to_undo: card.hardToUndo,
    waiting_min: minutesSince(card.opened?.getTime(), now),
    updated: doc.field('updated'),
    // This and `holds` are worked out only when asked for, which a status never does.
    get version() {
      return versionOf(doc);
    },
    blocking_score: items,
    get holds() {
      return [...withOpenDependents(room, card.blocks)].map(({ id }) => id);
    },
    held_hours: hours,
    options,
    pick: card.pick ? { key: card.pick, reason: card.pickReason } : undefined,
    why: doc.section('Why it matters') || undefined,
    get report() {
      return landReportOf(room, card);
    },
    steps: steps.length > 0 ? steps : undefined,
    free_text: card.type === 'ask' || options.length === 0 || undefined,
    due_at: isCall ? stamp(card.due) : undefined,
    default_key: isCall ? card.defaultKey : undefined,
    thread: thread.length > 0 ? thread : undefined,
    source: card.source || undefined,
  };
}

/** The row that takes a hold's place while its file is edited. */
export function editCard(room: Room, hold: EditedHold, now: Date): InboxCard {
  const card = hold.kind === 'card' ? inboxCard(room, hold, now) : undefined;
  const isPaper = hold.kind === 'prd' || hold.kind === 'refinement';
  return {
    room: room.name,
    room_title: room.title,
    paused: room.brief.paused || undefined,
    id: hold.id,
    kind: card?.kind ?? 'decision',
    label: 'edited by hand',
    edited: hold.edit.cause,
    owner_only: true,
    words: 'none',
    document: isPaper ? hold.id : card?.document,
    has_diff: card?.has_diff,
    verbatim: true,
    title: `${whatHappened(hold)}: ${hold.title || room.title}`,
    urgent: card?.urgent,
    hard_to_undo: card?.hard_to_undo ?? false,
    waiting_min: card?.waiting_min ?? 0,
    updated: hold.doc.field('updated'),
    version: editVersion(hold),
    blocking_score: card?.blocking_score ?? 0,
    get holds() {
      return card?.holds ?? [];
    },
    held_hours: card?.held_hours ?? 0,
    options: editOptions(hold),
    why: editDetails(hold),
  };
}

export function promptCard(room: Room, prompt: Prompt, now: Date): InboxCard {
  return {
    room: room.name,
    room_title: room.title,
    paused: room.brief.paused || undefined,
    id: prompt.id,
    kind: 'prompt',
    label: 'an agent waits',
    owner_only: true,
    words: wordsTakenByPrompt(prompt),
    title: prompt.title,
    hard_to_undo: false,
    waiting_min: minutesSince(prompt.opened, now),
    updated: stamp(new Date(prompt.opened)),
    version: shortHash(`${prompt.id} ${prompt.detail}`),
    blocking_score: 1,
    holds: [],
    held_hours: 0,
    options: prompt.options,
    free_text: prompt.freeText || undefined,
    member: prompt.member,
    detail: prompt.detail,
    detail_format: prompt.format,
    questions: prompt.questions,
    rules: prompt.rules,
  };
}

function wordsTakenByPrompt({ freeText, options }: Prompt): CardKind['words'] {
  if (freeText) return 'answer';
  return options.length > 0 ? 'note' : 'none';
}

/** Prompts first, since an agent stands still; then urgent; then most blocking; then oldest. */
export function byRank(a: InboxCard, b: InboxCard): number {
  return (
    Number(b.kind === 'prompt') - Number(a.kind === 'prompt') ||
    Number(Boolean(b.urgent)) - Number(Boolean(a.urgent)) ||
    b.blocking_score - a.blocking_score ||
    b.held_hours - a.held_hours ||
    b.waiting_min - a.waiting_min
  );
}

function minutesSince(time: number | undefined, now: Date): number {
  return Math.max(0, Math.floor((now.getTime() - (time ?? now.getTime())) / MINUTE));
}
