// The trial's owner allows every prompt, takes the team's pick, and changes their mind once.
import type { InboxCard } from '../../src/room/inbox.ts';
import { inboxOf } from '../../src/snapshot/inbox.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { CARRY_ON, CHANGE_OF_MIND, GOAL, ROOM, TITLE } from './scenario.ts';

/** A room is stuck or idle for a moment between two steps. */
const PATIENCE_MS = 60_000;

export class Owner {
  readonly prompts: string[] = [];
  readonly decisions: string[] = [];
  /** What the room's status said each time that it had to be told to carry on. */
  readonly nudges: string[] = [];
  hasChangedMind = false;
  #lastMoved = Date.now();

  constructor(
    private readonly box: Sandbox,
    private readonly show: (line: string) => void,
  ) {}

  /** `new --start` at a terminal asks about the set-up in place, so that is a decision too. */
  async openRoom(): Promise<void> {
    await this.box.rooms('setup', '--yes');
    this.#note(this.decisions, 'Decided', 'set-up: how the repo is installed and tested');
    await this.box.rooms('new', ROOM, TITLE, '--feature', '--goal', GOAL, '--start');
  }

  /** Does what one look at the room calls for. */
  async attend(view: RoomView): Promise<void> {
    const { cards, goingAhead } = inboxOf([view]);
    if (!this.hasChangedMind && isBuilding(view)) {
      this.hasChangedMind = true;
      await this.box.rooms('tell', ROOM, CHANGE_OF_MIND);
      this.show(`Said: ${CHANGE_OF_MIND}`);
    }
    const waiting = [...cards, ...goingAhead];
    // An answer in the middle of the lead's turn would save it requests that a real owner does not.
    const due = waiting.filter(({ kind }) => kind === 'prompt' || !isLeadBusy(view));
    for (const card of due) await this.#answer(card);

    if (view.status === 'moving' || waiting.length > 0) this.#lastMoved = Date.now();
    if (Date.now() - this.#lastMoved < PATIENCE_MS) return;
    this.#lastMoved = Date.now();
    this.#note(this.nudges, 'Nudged', view.sentence);
    await this.box.rooms('tell', ROOM, CARRY_ON);
  }

  async #answer(card: InboxCard): Promise<void> {
    // A card may be withdrawn in the meantime. One that is still there is tried at the next look.
    const { code } = await this.box.run(['answer', ROOM, card.id, ...choiceFor(card)]);
    if (code !== 0) return;
    const isPermission = card.kind === 'prompt' && !card.free_text && !card.questions;
    if (isPermission) this.#note(this.prompts, 'Allowed', card.title);
    else this.#note(this.decisions, 'Decided', `${card.label}: ${card.title}`);
  }

  #note(list: string[], verb: string, text: string): void {
    list.push(text);
    this.show(`${verb} ${text}`);
  }
}

export function isLeadBusy({ activity }: RoomView): boolean {
  return activity.sessions.some(({ role, state }) => role === 'lead' && state === 'busy');
}

/** Waiting for the lead's turn to end makes the change of mind cost a turn, as it usually would. */
function isBuilding({ room, activity }: RoomView): boolean {
  const lead = activity.sessions.find(({ role }) => role === 'lead');
  return lead?.state === 'idle' && room.items.some((item) => item.started && !item.isResearch);
}

function choiceFor({ questions, options, kind, pick, default_key }: InboxCard): string[] {
  if (questions) return questions.map(() => 'a');
  if (options.length === 0) return ['note', '--note', CARRY_ON];
  return [kind === 'land' ? 'a' : (pick?.key ?? default_key ?? 'a')];
}
