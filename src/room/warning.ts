// A warning as data, and its words. Code goes by `kind`, and only what prints one describes it.
import { span } from '../base/time.ts';

const EXPECTED = {
  budget_usd: 'an amount',
  resume: 'a time',
  cap_h: 'a number of hours',
  due: 'a time like 2026-03-02T14:05Z',
} as const;

export type TypedField = keyof typeof EXPECTED;

export type Overrun = {
  kind: 'overrun';
  id: string;
  /** It has taken one and a half times its cap, or more. */
  isFarOver: boolean;
  takenMs: number;
  capMs: number;
};

export type Warning =
  | { kind: 'unreadable'; path: string; cause: string }
  | { kind: 'repeated_field'; id: string; key: string }
  | { kind: 'mistyped_field'; id: string; key: TypedField; typed: string }
  | { kind: 'no_state' | 'no_agent' | 'answered_by_hand' | 'unusable_default'; id: string }
  | { kind: 'dependency_cycle'; ids: string[] }
  | { kind: 'unknown_dependency'; id: string; dependency: string }
  | { kind: 'long_review'; id: string; waitedMs: number }
  | { kind: 'undecided_need'; id: string; need: string }
  | { kind: 'changed_since_agreed' | 'agreed_by_hand'; file: string }
  | { kind: 'edit_unconfirmed'; what: string }
  | Overrun;

/** What a check gives: a warning, or a false value when all is well. */
export type MaybeWarning = Warning | false | undefined;

export function onlyWarnings(results: MaybeWarning[]): Warning[] {
  return results.filter((result) => typeof result === 'object');
}

export function describeWarning(warning: Warning): string {
  switch (warning.kind) {
    case 'unreadable':
      return `${warning.path} cannot be read: ${warning.cause}`;
    case 'repeated_field':
      return `${warning.id} gives ${warning.key} twice, and only the last counts`;
    case 'mistyped_field': {
      const { id, key, typed } = warning;
      return `${id} has ${key} "${typed.slice(0, 40)}", which is not ${EXPECTED[key]}`;
    }
    case 'no_state':
      return `${warning.id} has no state: line, so it is todo`;
    case 'no_agent':
      return `${warning.id} is doing but has no agent`;
    case 'answered_by_hand':
      return `${warning.id} has an answer that was edited by hand, which allows nothing; the owner confirms it with \`rooms answer\``;
    case 'edit_unconfirmed':
      return `${warning.what}, which allows nothing until the owner confirms it in the inbox`;
    case 'unusable_default':
      return `${warning.id} waits for the owner: only a reversible card whose default is an option goes ahead`;
    case 'dependency_cycle':
      return `Dependency cycle: ${warning.ids.join(' → ')}`;
    case 'unknown_dependency':
      return `${warning.id} depends on ${warning.dependency}, which is unknown`;
    case 'long_review':
      return `${warning.id} has been in review for ${span(warning.waitedMs)}`;
    case 'undecided_need': {
      const { id, need } = warning;
      return `${id} is blocked on an undecided need${need && `: ${need.slice(0, 200)}`}`;
    }
    case 'changed_since_agreed':
      return `${warning.file} no longer matches what was agreed; restore it, and use a refinement`;
    case 'agreed_by_hand':
      return `${warning.file} was marked agreed by hand; no card has the owner's yes`;
    case 'overrun': {
      const { takenMs, capMs, isFarOver } = warning;
      const advice = isFarOver ? 'stop it or split it' : 'check on it';
      return `${overrunStage(warning)} (${span(takenMs)} of ${span(capMs)}); ${advice}`;
    }
  }
}

/** A member's file stores this, so that the lead is told once of each stage. */
export function overrunStage({ id, isFarOver }: Overrun): string {
  return isFarOver ? `${id} is over 1.5× its cap` : `${id} is over its cap`;
}
