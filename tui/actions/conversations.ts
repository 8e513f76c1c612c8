// Reading an agent's conversation, and its replies to the owner.
import { sessionOf } from '../../src/describe/session.ts';
import type { Message } from '../../src/messages/message.ts';
import { hasNoLead } from '../../src/room/next-steps.ts';
import type { Dashboard } from '../dashboard.ts';
import { FAR } from '../state/scroll.ts';
import { Transcript } from '../transcript/transcript.ts';
import { A_MEMBER, attachToSession, compose, markRead, whyNotAttach } from './agents.ts';
import { attempt, type Binding, bind, type Group, type Scope } from './binding.ts';
import { findBindings } from './finding.ts';
import type { MemberAddress } from './hand-over.ts';
import { helpPage } from './help.ts';
import { moveBindings } from './moving.ts';
import { inOverlay, onEntry } from './scopes.ts';

const A_TRANSCRIPT = inOverlay('transcript');
const A_REPLY = onEntry('reply', 'an unread reply');

/** The selected reply, or a message in the Log that is one. */
const SOMETHING_UNREAD: Scope<MemberAddress> = {
  name: A_REPLY.name,
  find(app) {
    const entry = app.nav.pane.get() === 'rooms' ? undefined : app.nav.list.selected;
    if (entry?.kind !== 'reply' && entry?.kind !== 'message') return undefined;
    const { id, from } = entry.message;
    const isUnread = entry.view.unread.some((message) => message.id === id);
    return isUnread ? { room: entry.view.room.name, member: from } : undefined;
  },
};

const viewOf = ({ snapshot }: Dashboard, { room }: MemberAddress) =>
  snapshot.get().rooms.find((view) => view.room.name === room);

function sessionIn({ address }: Transcript, app: Dashboard) {
  const view = viewOf(app, address);
  return view && sessionOf(view, address.member);
}

export const replyKeys: Binding[] = [
  bind({
    keys: ['Enter'],
    label: 'Read it in its conversation',
    hint: 'read',
    on: SOMETHING_UNREAD,
    keyOnly: true,
    run: openTranscript,
  }),
  bind({
    keys: ['x'],
    label: 'Mark it as read',
    hint: 'mark read',
    on: A_REPLY,
    async run(app, { view, message }) {
      await markRead(app, { room: view.room.name, member: message.from }, message.id);
      app.guard.awaitQuiet();
    },
  }),
];

export const readKey: Binding = bind({
  keys: ['T'],
  label: "Read the agent's conversation",
  keywords: 'transcript history',
  hint: (_, { nav }) => nav.view.get() === 'Agents' && 'read',
  on: A_MEMBER,
  run: (app, address) => openTranscript(app, leadOrWorker(app, address)),
});

export const transcriptKeys: Group = {
  title: 'In a conversation',
  hasOwnHelp: true,
  bindings: [
    bind({
      keys: ['t', 'r'],
      label: 'Reply',
      hint: 'reply',
      on: A_TRANSCRIPT,
      run(app, transcript) {
        void transcript.moveBy(FAR);
        compose(app, transcript.address);
      },
    }),
    bind({
      keys: ['Enter'],
      label: 'Attach',
      hint: 'attach',
      on: A_TRANSCRIPT,
      unless(transcript, app) {
        const session = sessionIn(transcript, app);
        const isOver = !session || whyNotAttach(session);
        return isOver && `${transcript.address.member} is not running.`;
      },
      run(app, transcript) {
        const session = sessionIn(transcript, app);
        return session && attachToSession(app, session);
      },
    }),
    ...findBindings(A_TRANSCRIPT, { noun: 'conversation', hint: 'Words, a file or a command' }),
    ...moveBindings(['transcript'], (app, by) => void A_TRANSCRIPT.find(app)?.moveBy(by)),
    bind({
      keys: ['Esc', 'q'],
      label: 'Drop the search, or else close the conversation',
      hint: ({ state }) => (state.get().query ? 'end search' : 'close'),
      on: A_TRANSCRIPT,
      run(app, transcript, key) {
        if (key === 'Esc' && transcript.state.get().query) return transcript.search('');
        app.overlays.close();
        app.guard.awaitQuiet();
      },
    }),
    bind({
      keys: ['?'],
      label: 'Help',
      hint: 'help',
      on: A_TRANSCRIPT,
      run: ({ overlays }) =>
        overlays.page(
          (width) => ({ ...helpPage([transcriptKeys], [], width), badge: undefined }),
          84,
        ),
    }),
  ],
};

/** A job has no lead, so there the conversation to read is its worker's. */
function leadOrWorker(app: Dashboard, address: MemberAddress): MemberAddress {
  const view = viewOf(app, address);
  if (address.member !== 'lead' || !view || !hasNoLead(view.room)) return address;
  const worker = view.activity.sessions.findLast(({ role }) => role === 'worker');
  return worker ? { room: address.room, member: worker.member } : address;
}

function unreadFrom(app: Dashboard, address: MemberAddress): Message[] {
  return viewOf(app, address)?.unread.filter(({ from }) => from === address.member) ?? [];
}

/**
 * It opens at the first unread reply, and marks those as read. One that arrives later is marked
 * when it is closed, since a conversation may be left open with nobody there.
 */
export async function openTranscript(app: Dashboard, address: MemberAddress): Promise<void> {
  const { overlays, context, status } = app;
  const unread = unreadFrom(app, address);
  const over = overlays.current.get();
  const { History } = await import('../../src/sessions/history.ts');
  const transcript = new Transcript(address, new History(context.home, address));
  await status.track(`Reading ${address.member}'s conversation`, () => transcript.open(unread));
  // After a slow read, do not cover something else that the owner has opened.
  if (overlays.current.get() !== over) return;
  overlays.show(transcript);

  const markShown = async () => {
    const last = unreadFrom(app, address).findLast(({ id }) => transcript.passageOf(id));
    if (last) await markRead(app, address, last.id);
  };
  const stop = overlays.screens.subscribe(() => {
    if (overlays.screens.get().includes(transcript)) return;
    stop();
    if (transcript.isAtEnd) void attempt(app, markShown);
  });
  await markShown();
}
