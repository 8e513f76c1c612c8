import type { Attempt } from '../../src/actions/sessions/spawn.ts';
import { refuse } from '../../src/base/errors.ts';
import { RETURN_KEY } from '../../src/base/keys.ts';
import { plural } from '../../src/base/text.ts';
import { whyStalled } from '../../src/describe/item.ts';
import type { Session } from '../../src/room/activity.ts';
import { isOpen, workerOf } from '../../src/room/item.ts';
import { hasNoLead } from '../../src/room/next-steps.ts';
import { openChatIn, type Room } from '../../src/room/room.ts';
import type { Dashboard } from '../dashboard.ts';
import { keyFor } from '../terminal/keymap.ts';
import { attempt, type Binding, bind, type Scope } from './binding.ts';
import { attach, type MemberAddress } from './hand-over.ts';
import { call, perform } from './perform.ts';
import { A_ROOM, A_SESSION, AN_ITEM, onEntry } from './scopes.ts';

/** The selected agent, or else the room's lead. */
export const A_MEMBER: Scope<MemberAddress> = {
  name: "an agent, or else the room's lead",
  find(app) {
    if (app.nav.list.selected?.kind === 'other' && app.nav.pane.get() !== 'rooms') return undefined;
    const entry = app.nav.pane.get() === 'rooms' ? undefined : app.nav.list.selected;
    if (entry?.kind === 'reply') return { room: entry.view.room.name, member: entry.message.from };
    const session = A_SESSION.find(app);
    if (session && app.nav.pane.get() !== 'rooms')
      return { room: session.room, member: session.member };
    return app.nav.room && speakerFor(app.nav.room.room);
  },
  chooser(app) {
    const choose = app.nav.list.selected?.kind === 'other' ? undefined : A_ROOM.chooser?.(app);
    return choose && ((run) => choose(({ room }) => run(speakerFor(room))));
  },
};

/** A job has no lead, so its latest worker speaks for it. */
function speakerFor(room: Room): MemberAddress {
  const item = hasNoLead(room) && (room.items.findLast(isOpen) ?? room.items.at(-1));
  return { room: room.name, member: item ? workerOf(item) : 'lead' };
}

function isOnStalledItem(app: Dashboard): boolean {
  const entry = AN_ITEM.find(app);
  return Boolean(entry && whyStalled(entry.view, entry.item));
}

const isInAgents = ({ nav }: Dashboard) => nav.view.get() === 'Agents';
const attachKeys = () => `${keyFor('Enter')} or ${keyFor('L')}`;
const hasEnded = ({ member, state }: Session) =>
  state === 'not_open' && `${member} is not running. ${keyFor('R')} starts it again.`;

export const talkKeys: Binding[] = [
  bind({
    keys: ['Enter'],
    label: 'Attach',
    hint: 'attach',
    on: {
      name: 'an agent',
      find: (app) =>
        app.nav.pane.get() === 'rooms' ? undefined : onEntry('session', '').find(app)?.session,
    },
    unless: whyNotAttach,
    run: attachToSession,
  }),
  bind({
    keys: [RETURN_KEY],
    label: 'Come back from an attached agent',
    on: { name: '', modes: ['attached'], find: () => undefined },
    // tmux has the keyboard then. This row gives the key its help and its docs.
    run() {},
  }),
  bind({
    keys: ['t'],
    label: 'Tell: write a message',
    hint: ({ member }, { nav }) =>
      (nav.view.get() !== 'Inbox' || nav.list.selected?.kind === 'reply') && `tell ${member}`,
    on: A_MEMBER,
    run: (app, address) => compose(app, address),
  }),
  bind({
    keys: ['L'],
    label: 'Talk to the lead, starting it if need be',
    hint: ({ room }, app) =>
      !isInAgents(app) && (openChatIn(room) ? 'chat' : !hasNoLead(room) && 'lead'),
    on: A_ROOM,
    run: (app, { room }) => attachToLead(app, room.name),
  }),
  bind({
    keys: ['o'],
    label: 'Switch tmux to the agent, leaving the dashboard open',
    on: A_MEMBER,
    unless: (_, { context }) =>
      !context.home.env.TMUX && `${keyFor('o')} works inside tmux. Here, ${attachKeys()} attaches.`,
    async run(app, address) {
      void app.outbox.flush();
      const isSwitched = await perform(
        app,
        { label: `Switching to ${address.member}` },
        async (verbs, context) => {
          if (address.member === 'lead') await verbs.startLead(context, { room: address.room });
          return verbs.switchTo(context, address);
        },
      );
      if (!isSwitched)
        refuse(`${address.member} is on another tmux server. ${attachKeys()} attaches.`);
    },
  }),
];

export const sessionKeys: Binding[] = [
  bind({
    keys: ['I'],
    label: 'Interrupt its turn',
    hint: ({ state }, app) => state === 'busy' && isInAgents(app) && 'interrupt',
    on: A_SESSION,
    unless: hasEnded,
    async run(app, { room, member }) {
      await call(app, `Interrupting ${member}`, 'interrupt', { room, member });
      app.status.say(`${member} is interrupted.`);
    },
  }),
  bind({
    keys: ['R'],
    label: 'Restart it',
    hint: (_, app) => (isInAgents(app) || isOnStalledItem(app)) && 'restart',
    on: A_SESSION,
    run: restart,
  }),
  bind({
    keys: ['K'],
    label: 'Stop it',
    hint: (_, app) => isInAgents(app) && 'stop',
    on: A_SESSION,
    unless: (session) => !session.lost && !session.queued && hasEnded(session),
    run: stop,
  }),
];

export function whyNotAttach(session: Session): string | false {
  return session.role !== 'lead' && hasEnded(session);
}

export function attachToSession(app: Dashboard, { room, member, role }: Session): Promise<void> {
  return role === 'lead' ? attachToLead(app, room) : attach(app, { room, member });
}

async function attachToLead(app: Dashboard, room: string): Promise<void> {
  const { member } = await call(app, `Starting the lead of ${room}`, 'startChat', { room });
  await attach(app, { room, member });
}

/** @param re The message that this one answers. */
export function compose(app: Dashboard, { room, member }: MemberAddress, re?: number): void {
  // To answer a member from the Inbox or the Log is to have read what is shown there.
  const entry = app.overlays.current.get() ? undefined : app.nav.list.selected;
  const shown = entry?.kind === 'reply' && entry.message.from === member ? entry.message.id : re;
  app.overlays.form({
    title: re ? `Reply to #${re} in ${room}` : `Tell ${member} in ${room}`,
    verb: 'send',
    docked: true,
    fields: [
      {
        name: 'text',
        label: '',
        rows: 2,
        required: true,
        hint: 'It arrives without touching what is typed in its pane',
      },
    ],
    async submit({ text }) {
      const { to, receipt_id } = await call(app, 'Sending', 'tell', {
        room,
        text,
        re,
        to: re ? undefined : member,
      });
      app.receipt.follow(receipt_id, 'Message', to);
      // The message is sent, so a failure here must not keep the form open.
      if (shown) void attempt(app, () => markRead(app, { room, member }, shown));
    },
  });
}

export async function markRead(
  app: Dashboard,
  { room, member }: MemberAddress,
  upTo: number,
): Promise<void> {
  await call(app, 'Marking it as read', 'markRead', { room, upTo, from: member });
}

export function reportStarts({ status }: Dashboard, attempts: Attempt[]): void {
  const failures = attempts.flatMap((one) =>
    'failure' in one ? `${one.member}: ${one.failure}` : [],
  );
  if (failures.length > 0) status.say(failures.join(' '), 'error');
  else
    status.say(
      attempts.length > 0
        ? `${plural(attempts.length, 'session')} started.`
        : 'There was nothing to start.',
    );
}

function restart(app: Dashboard, { room, member }: Session): void {
  const run = (fresh: boolean) => async () => {
    await call(app, `Restarting ${member}`, 'restart', { room, member, fresh });
    app.status.say(`${member} is restarted.`);
  };
  app.overlays.menu(`Restart ${member} in ${room}`, 'Its worktree stays as it is.', [
    { key: 's', label: 'With the same conversation', run: run(false) },
    { key: 'f', label: 'With a fresh one', run: run(true) },
  ]);
}

function stop(app: Dashboard, { room, member }: Session): void {
  const run = (force: boolean) => async () => {
    await call(app, `Stopping ${member}`, 'stopMember', { room, member, force });
    app.status.say(`${member} is stopped.`);
  };
  app.overlays.menu(`Stop ${member} in ${room}?`, 'Its worktree and conversation are kept.', [
    { key: 'n', label: 'No, go back' },
    { key: 'y', label: 'Stop it when its turn ends', run: run(false) },
    { key: 'f', label: 'Stop it now', run: run(true) },
  ]);
}
