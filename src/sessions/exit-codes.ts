import type { SessionState } from '../room/activity.ts';

/** What `rooms state` and `rooms send` exit with. */
export const EXIT_CODES: Record<SessionState, number> = {
  idle: 0,
  busy: 10,
  waiting: 11,
  starting: 12,
  not_open: 13,
  unknown: 14,
  limited: 15,
  no_status: 0,
};
