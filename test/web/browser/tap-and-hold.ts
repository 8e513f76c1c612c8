import type { Phone } from '../../support/phone.ts';

/** Taps with the page's clock stopped, so that the time to undo lasts however slow the machine. */
export async function tapAndHold(phone: Phone, title: string, option: string) {
  await phone.page.clock.pauseAt((await phone.page.evaluate<number>('Date.now()')) + 10_000);
  await phone.button(title, option).tap();
  await phone.button(title, 'Undo').waitFor();
}
