// Every kind of card. To add one, add its row here and its entry in cards/effects.ts.

export type CardKind = {
  /** Its ids begin with this. A card with no `type` is of the first kind that has its prefix. */
  prefix: 'D' | 'P' | 'A';
  /** What the dashboard and the page call it. */
  label: string;
  /**
   * - `decider`: whoever the card's `decider` field names.
   * - `owner-or-relay`: the owner, or the lead quoting the owner.
   * - `owner`: the owner in person, because a yes acts at once.
   */
  answeredBy: 'decider' | 'owner-or-relay' | 'owner';
  /** What the owner is invited to write: a whole answer, a note beside an option, or nothing. */
  words: 'answer' | 'note' | 'none';
  /** It is stored as `type: decision` with exactly this `source`. Others have their own `type`. */
  source?: string;
  /** The options of a card that lists none. */
  options?: readonly string[];
  /** What to read before answering: the PRD, the record that `source` names, or a diff. */
  document?: 'prd' | 'source' | 'diff';
  /** Its reasons quote commands, so no character in them may be taken for markup. */
  isVerbatim?: boolean;
  /** This option is recorded without closing the card. */
  staysOpenOn?: string;
  /** Like `a`, this option is a yes, where the card has it. */
  secondYes?: string;
  /** It is raised only once, so if an agent withdrew it, the owner would never be asked. */
  onlyOwnerWithdraws?: boolean;
};

const KINDS = {
  decision: { prefix: 'D', label: 'decision', answeredBy: 'decider', words: 'answer' },
  premise: {
    prefix: 'P',
    label: 'is this true?',
    answeredBy: 'decider',
    words: 'answer',
    options: ['Yes', 'No'],
  },
  ask: { prefix: 'A', label: 'question', answeredBy: 'decider', words: 'answer' },
  todo: {
    prefix: 'A',
    label: 'a task for you',
    answeredBy: 'decider',
    words: 'note',
    options: ['Done', 'Not yet'],
    staysOpenOn: 'b',
  },
  prd: {
    prefix: 'D',
    label: 'PRD',
    answeredBy: 'owner',
    words: 'note',
    options: ['Agree', 'Send it back'],
    document: 'prd',
  },
  refinement: {
    prefix: 'D',
    label: 'change to the PRD',
    answeredBy: 'owner-or-relay',
    words: 'note',
    options: ['Agree', 'Send it back'],
    document: 'source',
  },
  land: {
    prefix: 'D',
    label: 'ready to land',
    answeredBy: 'owner',
    words: 'note',
    document: 'diff',
    secondYes: 'c',
  },
  undo: {
    prefix: 'D',
    label: 'undo a landing',
    answeredBy: 'owner',
    words: 'note',
    source: 'undo-landing',
    options: ['Back it out', 'Leave it in'],
    document: 'diff',
  },
  closedPullRequest: {
    prefix: 'D',
    label: 'closed pull request',
    answeredBy: 'owner',
    words: 'note',
    source: 'pull-request',
    options: ['Offer the work again on a land card', 'Close the room, and keep its branch'],
    onlyOwnerWithdraws: true,
  },
  budget: {
    prefix: 'D',
    label: 'budget',
    answeredBy: 'owner',
    words: 'none',
    source: 'budget',
    onlyOwnerWithdraws: true,
  },
  team: {
    prefix: 'D',
    label: 'team file',
    answeredBy: 'owner',
    words: 'none',
    source: 'team.yaml',
    isVerbatim: true,
  },
  setup: {
    prefix: 'D',
    label: 'set-up',
    answeredBy: 'owner',
    words: 'none',
    source: 'repo-setup',
    isVerbatim: true,
  },
  turnCap: {
    prefix: 'D',
    label: 'turn cap',
    answeredBy: 'owner-or-relay',
    words: 'answer',
    source: 'max_turns',
  },
} as const;

/** The name of a kind. */
export type CardType = keyof typeof KINDS;

export const CARD_KINDS: Record<CardType, CardKind> = KINDS;

const ALL_TYPES = Object.keys(KINDS) as CardType[];

/** The values that a card's `type` field may have. */
export const STORED_TYPES: CardType[] = ALL_TYPES.filter((type) => !CARD_KINDS[type].source);

/** The `type` that a card's file and the inbox's JSON give to this kind. */
export function storedTypeOf(type: CardType): CardType {
  return CARD_KINDS[type].source ? 'decision' : type;
}

/** The kind of a card whose file has this `type` and `source`. */
export function typeFromStored(stored: CardType, source: string): CardType {
  if (stored !== 'decision') return stored;
  return ALL_TYPES.find((type) => CARD_KINDS[type].source === source) ?? stored;
}

export function defaultTypeFor(id: string): CardType {
  return STORED_TYPES.find((type) => id.startsWith(CARD_KINDS[type].prefix)) ?? 'decision';
}
