import { explain } from '../../base/errors.ts';
import type { Home } from '../../record/home.ts';
import { setNotice } from '../../snapshot/notices.ts';
import { sendToCommand } from './command.ts';
import { type Notification, notificationsFor } from './notification.ts';
import { sendToNtfy, Undelivered } from './ntfy.ts';

export const NOTIFIER_NAMES = ['notify.ntfy', 'notify.command'] as const;
export const PATIENCE_MS = 10_000;

type Notifier = {
  name: (typeof NOTIFIER_NAMES)[number];
  send(notification: Notification, patienceMs: number): Promise<void>;
};

/** `failure` is one line for the owner. */
export type Sent = { name: Notifier['name']; failure?: string; mayRetry?: boolean };

/** Those that the config names. */
export function notifiersOf(home: Home): Notifier[] {
  const { ntfy, command } = home.config().notify;
  const notifiers: Notifier[] = [];
  if (ntfy) notifiers.push({ name: 'notify.ntfy', send: (...rest) => sendToNtfy(ntfy, ...rest) });
  if (command?.length) {
    const send: Notifier['send'] = (...rest) => sendToCommand(home, command, ...rest);
    notifiers.push({ name: 'notify.command', send });
  }
  return notifiers;
}

/** Never rejects. A failure shows as a notice until that notifier next succeeds. */
export async function deliver(
  home: Home,
  { name, send }: Notifier,
  notification: Notification,
  patienceMs: number,
): Promise<Sent> {
  const sent: Sent = await send(notification, patienceMs).then(
    () => ({ name }),
    (error) => ({
      name,
      failure: `${name} failed: ${explain(error)}. Check it with \`rooms doctor --notify\`.`,
      mayRetry: error instanceof Undelivered,
    }),
  );
  setNotice(home, name, sent.failure);
  return sent;
}

/** Sends a test through each notifier. The list is empty when the config names none. */
export function sendTestNotification(home: Home): Promise<Sent[]> {
  const tests = notificationsFor(home, [
    { kind: 'test', title: 'Rooms can reach you', body: 'This is a test.', urgent: false },
  ]);
  return Promise.all(
    notifiersOf(home).flatMap((notifier) =>
      tests.map((test) => deliver(home, notifier, test, PATIENCE_MS)),
    ),
  );
}
