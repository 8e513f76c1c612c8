// A member's conversation as the owner reads it: its transcript, with its messages in their places.
// Messages come from the room's log, so that no text in a transcript can pass for one.
import type { Utterance } from '../agents/common/adapter.ts';
import { messagesAfter, messagesWhile } from '../messages/log.ts';
import type { Message } from '../messages/message.ts';
import type { Home } from '../record/home.ts';
import type { MemberAddress } from './lookup.ts';
import { readMember } from './member.ts';
import { TranscriptFile } from './transcript-file.ts';

export type Passage = Utterance | { at: number; kind: 'message'; text: string; message: Message };

/** It starts with the latest part. Make one call at a time. */
export class History {
  /** Oldest first. Replaced when there are more, and each passage stays the same object. */
  passages: Passage[] = [];

  readonly #home: Home;
  readonly #address: MemberAddress;
  readonly #messages = new Map<number, Passage>();
  #file: TranscriptFile | undefined;
  #utterances: Utterance[] = [];
  #lastId = 0;
  /** The log has been read back to this time. */
  #since = Number.POSITIVE_INFINITY;

  constructor(home: Home, address: MemberAddress) {
    this.#home = home;
    this.#address = address;
  }

  get hasTranscript(): boolean {
    return this.#file?.isFound ?? false;
  }

  get hasEarlier(): boolean {
    return this.#file?.hasEarlier ?? false;
  }

  /** Throws when its machine cannot be reached, and has read the log even so. */
  async readLater(): Promise<void> {
    const before = this.#utterances;
    try {
      const member = readMember(this.#home, this.#address.room, this.#address.member);
      const path = member?.conversation?.transcript;
      if (member && path && path !== this.#file?.path) {
        this.#file = await TranscriptFile.of(this.#home, member);
        this.#utterances = [];
      }
      const later = (await this.#file?.readLater()) ?? [];
      if (later.length > 0) this.#utterances = this.#utterances.concat(later);
    } finally {
      if (this.#readLog() || this.#utterances !== before) this.#merge();
    }
  }

  /** Reads back until `isEnough` holds for the passages found on the way, or to the start. */
  async readEarlier(isEnough: (found: Utterance[]) => boolean): Promise<void> {
    let found: Utterance[] = [];
    try {
      while (this.#file?.hasEarlier && !isEnough(found)) {
        found = (await this.#file.readEarlier()).concat(found);
        // Lets keys and frames through.
        await new Promise(setImmediate);
      }
    } finally {
      this.#utterances = found.concat(this.#utterances);
      this.#readLog();
      this.#merge();
    }
  }

  /** As far back as the transcript has been read. True if there is anything new. */
  #readLog(): boolean {
    const { room, member } = this.#address;
    const since = this.hasEarlier ? (this.#utterances[0]?.at ?? Date.now()) : 0;
    const messages =
      since < this.#since
        ? messagesWhile(this.#home, room, ({ at }) => !(Date.parse(at) < since))
        : messagesAfter(this.#home, room, this.#lastId);
    this.#since = Math.min(since, this.#since);
    this.#lastId = messages.at(-1)?.id ?? this.#lastId;
    const fresh = messages.filter((it) => concerns(it, member) && !this.#messages.has(it.id));
    for (const message of fresh) {
      const { id, at, text } = message;
      this.#messages.set(id, { at: Date.parse(at) || 0, kind: 'message', text, message });
    }
    return fresh.length > 0;
  }

  #merge(): void {
    const all = [...this.#utterances, ...this.#messages.values()].sort((a, b) => a.at - b.at);
    const { member } = this.#address;
    // Its last words in a turn may have been posted to the owner, and are shown once.
    const isPosted = ({ kind, text }: Passage, index: number) =>
      kind === 'text' &&
      all
        .slice(index + 1, index + 4)
        .some(
          (it) => it.kind === 'message' && it.message.from === member && it.text === text.trim(),
        );
    this.passages = all.filter((passage, index) => !isPosted(passage, index));
  }
}

function concerns({ from, to, kind, quiet }: Message, member: string): boolean {
  if (quiet || kind === 'join' || kind === 'leave') return false;
  return from === member || to === member || to === 'all';
}
