// Tells the owner, once, of what needs them.

import { withLock } from '../base/locks.ts';
import { HOUR } from '../base/time.ts';
import { notificationsFor } from '../phone/notify/notification.ts';
import { deliver, NOTIFIER_NAMES, notifiersOf, PATIENCE_MS } from '../phone/notify/notifiers.ts';
import type { Home } from '../record/home.ts';
import { firstMemory, nextAlerts } from '../snapshot/alerts.ts';
import { setNotice } from '../snapshot/notices.ts';
import { type Notified, notifiedFile } from '../state/files/home.ts';
import { locks } from '../state/locks.ts';
import { type HomeDuty, type HomePass, lookAgainAt, type Outlook } from './duty.ts';

/** Short, since someone is waiting for `rooms sweep` to end. */
const PATIENCE_BY_HAND_MS = 1500;
const RETRY_AFTER_MS = [15_000, 60_000, 300_000];

export const notifyDuty: HomeDuty = { name: 'sending notifications', run: notify };

async function notify({ context, snapshot, byHand }: HomePass): Promise<Outlook | undefined> {
  const { home } = context;
  const now = context.now().getTime();
  const notifiers = notifiersOf(home);
  for (const name of NOTIFIER_NAMES) {
    if (!notifiers.some((notifier) => notifier.name === name)) setNotice(home, name);
  }
  if (notifiers.length === 0) return undefined;

  const blank = () => ({ memory: firstMemory(snapshot, new Date(now - HOUR)), errands: [] });
  // They are marked as told before they are sent, so that two sweeps never both send one.
  const { due, nextAt } = await editLedger(home, blank, (ledger) => {
    const { alerts, memory, nextAt } = nextAlerts(snapshot, ledger.memory, new Date(now));
    const fresh = notificationsFor(home, alerts).flatMap((notification) =>
      notifiers.map(({ name }) => ({ notifier: name, notification, tries: 0, at: now })),
    );
    const errands = [...ledger.errands, ...fresh];
    ledger.memory = memory;
    ledger.errands = errands.filter(({ at }) => at > now);
    return { due: errands.filter(({ at }) => at <= now), nextAt };
  });

  const patienceMs = byHand ? PATIENCE_BY_HAND_MS : PATIENCE_MS;
  const retries = await Promise.all(
    due.map(async (pending) => {
      const notifier = notifiers.find(({ name }) => name === pending.notifier);
      const sent = notifier && (await deliver(home, notifier, pending.notification, patienceMs));
      const wait = sent?.mayRetry && RETRY_AFTER_MS[pending.tries];
      return wait ? [{ ...pending, tries: pending.tries + 1, at: now + wait }] : [];
    }),
  );
  const times = await editLedger(home, blank, ({ errands }) => {
    errands.push(...retries.flat());
    return errands.map(({ at }) => at);
  });
  if (nextAt) times.push(nextAt.getTime());
  return lookAgainAt(times);
}

function editLedger<Result>(
  home: Home,
  blank: () => Notified,
  edit: (ledger: Notified) => Result,
): Promise<Result> {
  const file = notifiedFile(home);
  return withLock(locks.notify(home), () => {
    const stored = file.read();
    const before = JSON.stringify(stored);
    const ledger = stored ?? blank();
    const result = edit(ledger);
    if (JSON.stringify(ledger) !== before) file.write(ledger);
    return result;
  });
}
