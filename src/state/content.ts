// What more than one kind of state file holds.

export const MEMBER_ROLES = ['lead', 'worker', 'seat', 'guest'] as const;

/** A bell has a dot for each ring. Any content at all counts as ringing. */
export const DOTS: RegExp = /^\.*$/;

/** A flag counts by being there. */
export const EMPTY: RegExp = /^$/;

/** A word, a cause and a failure's kind. The shell hook writes in place, so it is briefly empty. */
export const TURN: RegExp = /^$|^(prompted|busy|idle|failed)(?:\n(.*)(?:\n(.*))?|$)/;

export const CONVERSATION_ID: RegExp = /^\w[\w.-]{0,127}$/;

/** For a schema whose fields are all optional, since no state file may be `{}`. */
export function hasFields(value: object): boolean {
  return Object.values(value).some((field) => field !== undefined);
}
