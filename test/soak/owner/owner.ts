// The owner does only what a person would: answers, sends word, and takes the action on offer.

import { setTimeout as sleep } from 'node:timers/promises';
import { wakeLead } from '../../../src/actions/sessions/lead.ts';
import { OWNER } from '../../../src/change/actor.ts';
import { contextFor } from '../../../src/change/context.ts';
import { RESTORE_KEY } from '../../../src/room/edit-row.ts';
import type { InboxCard } from '../../../src/room/inbox.ts';
import { isActive } from '../../../src/room/room.ts';
import { inboxOf } from '../../../src/snapshot/inbox.ts';
import type { RoomView } from '../../../src/snapshot/snapshot.ts';
import { uniqueText } from '../journal.ts';
import { Random } from '../random.ts';
import type { World } from '../world.ts';
import { Dashboard } from './dashboard.ts';
import { Page } from './page.ts';

/** A room is stuck for a moment between two steps, and nobody is quick enough to act on that. */
const NOTICES_AFTER_MS = 3000;
const REOPENS_WITHIN_MS = 8000;

export class Owner {
  readonly page: Page;
  readonly dashboard: Dashboard;
  /** The last words of a page or a dashboard that ended without being killed. */
  readonly crashes: string[] = [];
  readonly #world: World;
  readonly #random: Random;
  readonly #errands = new Map<string, Promise<void>>();
  readonly #stuckSince = new Map<string, number>();
  readonly #beforeAnswers: ((card: InboxCard) => Promise<void>)[] = [];
  readonly #reopenAt = new Map<Page | Dashboard, number>();

  constructor(world: World) {
    this.#world = world;
    this.#random = new Random(world.settings.seed, 'owner');
    this.page = new Page(world.box, world.home);
    this.dashboard = new Dashboard(world.box);
  }

  async openRooms(): Promise<void> {
    const { box, repos } = this.#world;
    for (const [room, repo] of repos) {
      await box.rooms('new', room, `Soak ${room}`, '--repo', repo, '--goal', 'Finish');
      await box.rooms('check', room, '--approve');
    }
    await Promise.all([...repos.keys()].map((room) => box.rooms('up', room, 'lead')));
  }

  /** One look at the rooms. It starts what that calls for, and waits for none of it. */
  glance(views: RoomView[]): void {
    for (const window of [this.page, this.dashboard]) this.#keepOpen(window);
    for (const card of inboxOf(views).cards) {
      this.#errand(`answer ${card.room} ${card.id}`, () => this.#answer(card));
    }
    for (const view of views) this.#unstick(view);
  }

  /** Word for a member who is at work. */
  sendWord(views: RoomView[]): void {
    const view = this.#random.pick(views.filter(({ room }) => isActive(room)));
    const to = this.#random.pick(view?.activity.sessions ?? [])?.member;
    if (!view || !to) return;
    const { box, journal } = this.#world;
    const [room, text] = [view.room.name, uniqueText('message')];
    this.#errand(`tell ${room} ${text}`, async () => {
      if (to === 'lead' && this.page.isReady)
        await this.page.post(`rooms/${room}/messages`, { text });
      else await box.rooms('tell', room, text, '--to', to);
      journal.add({ is: 'message', room, text });
    });
  }

  /** Has this done to the next card, which the owner then looks at afresh. */
  beforeNextAnswer(work: (card: InboxCard) => Promise<void>): void {
    this.#beforeAnswers.push(work);
  }

  bringAllBack(): void {
    this.#errand(`up ${uniqueText('after')}`, () => this.#world.box.rooms('up'));
  }

  async finishErrands(): Promise<void> {
    await Promise.all(this.#errands.values());
  }

  #keepOpen(window: Page | Dashboard): void {
    if (window.pid) {
      this.#reopenAt.set(window, Date.now() + this.#random.below(REOPENS_WITHIN_MS));
    } else if (Date.now() >= (this.#reopenAt.get(window) ?? 0)) {
      window.open((words) => this.crashes.push(words));
    }
  }

  async #answer(card: InboxCard): Promise<void> {
    const { box, journal, settings } = this.#world;
    const { room, id, kind, version } = card;
    if (card.edited) return this.#restore(card);
    const work = card.member ? undefined : this.#beforeAnswers.shift();
    if (work) {
      await work(card);
      // Long enough for a lead to start the work, if the hold were gone.
      return sleep(NOTICES_AFTER_MS);
    }
    const random = new Random(settings.seed, `${room} ${id}`);
    const choice = kind === 'decision' && random.oneIn(2) ? 'b' : 'a';
    let via = 'command';
    if (this.dashboard.canAnswer(card)) {
      via = 'dashboard';
      await this.dashboard.answer(card, choice);
    } else if (this.page.isReady && random.oneIn(2)) {
      via = 'page';
      const body = { choice, if_match: version };
      const { status } = await this.page.post(`cards/${room}/${id}/answer`, body);
      if (status !== 202) return;
    } else await box.rooms('answer', room, id, choice);
    journal.add({ is: 'answer', room, id, choice, via });
  }

  async #restore({ room, id, title }: InboxCard): Promise<void> {
    await this.#world.box.rooms('answer', room, id, RESTORE_KEY);
    this.#world.journal.add({ is: 'remedy', room, kind: 'restore', text: title });
  }

  #unstick({ room: { name }, status, sentence, remedy }: RoomView): void {
    const since = (status === 'stuck' && this.#stuckSince.get(name)) || Date.now();
    this.#stuckSince.set(name, since);
    if (Date.now() - since < NOTICES_AFTER_MS) return;
    const kind = remedy?.kind;
    if (kind !== 'up' && kind !== 'wake') return;
    const { box, home, journal } = this.#world;
    this.#errand(`${kind} ${name}`, async () => {
      journal.add({ is: 'remedy', room: name, kind, text: sentence });
      this.#stuckSince.delete(name);
      if (this.page.isReady) await this.page.post(`rooms/${name}/${kind}`, {});
      else if (kind === 'up') await box.rooms('up', name);
      else await wakeLead(contextFor(home, OWNER), { room: name });
    });
  }

  /** One that fails is noted, and the next glance tries again if it is still called for. */
  #errand(command: string, work: () => Promise<unknown>): void {
    if (this.#errands.has(command)) return;
    const errand = work().then(
      () => {},
      (error) => this.#world.journal.add({ is: 'refusal', command, text: error.message }),
    );
    this.#errands.set(
      command,
      errand.finally(() => this.#errands.delete(command)),
    );
  }
}
