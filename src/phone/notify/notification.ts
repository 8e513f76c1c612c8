import type { Home } from '../../record/home.ts';
import type { Alert } from '../../snapshot/alerts.ts';
import { bestUrl } from '../address.ts';
import { runningPage } from '../running.ts';

/** The JSON that `notify.command` reads. */
export type Notification = Omit<Alert, 'kind' | 'room'> & {
  kind: Alert['kind'] | 'more' | 'test';
  room?: string;
  /** Opens it on the page, when the page has an address. */
  url?: string;
};

/** More than this at once would be noise, so the rest are counted in one. */
const MOST_AT_ONCE = 10;

export function notificationsFor(home: Home, alerts: Notification[]): Notification[] {
  if (alerts.length === 0) return [];
  const page = bestUrl(home, runningPage(home));
  const shown = alerts.length > MOST_AT_ONCE ? withTailCounted(alerts) : alerts;
  return shown.map((alert) => ({ ...alert, url: page && page + fragmentFor(alert) }));
}

function withTailCounted(alerts: Notification[]): Notification[] {
  const title = `${alerts.length - MOST_AT_ONCE + 1} more in your inbox`;
  const more: Notification = { kind: 'more', title, body: 'Open the inbox.', urgent: false };
  return [...alerts.slice(0, MOST_AT_ONCE - 1), more];
}

function fragmentFor({ room, id }: Notification): string {
  if (!room) return '';
  return id ? `#card/${room}/${id}` : `#room/${room}`;
}
