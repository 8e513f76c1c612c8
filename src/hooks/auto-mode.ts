// What Claude Code's `auto` mode does without telling anyone: it turns itself off, or blocks a call.
import { shorten } from '../base/text.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { messagesAfter } from '../messages/log.ts';
import { itemIn } from '../room/room.ts';
import { labelOf } from '../sessions/member.ts';
import { callerOf, type HookCaller } from './caller.ts';

const WARNED = 'auto-mode-off';

/** Warns the owner once for a room, since the cause is the same for all its members. */
export async function autoModeOff(context: Context, input: HookCaller): Promise<void> {
  const { home } = context;
  const member = callerOf(home, input);
  if (!member) return;
  const text =
    `${labelOf(member)} was started in auto mode but runs in manual mode, so it asks you about each edit. ` +
    'A policy has turned auto off, or its model lacks it. Use a model that has it, or set ' +
    `worker.permissionMode and lead.permissionMode to "acceptEdits" in ${home.configFile}. Then restart it.`;
  await changeRoom(context, member.room, (change) => {
    if (messagesAfter(home, member.room, 0).some(({ key }) => key === WARNED)) return;
    change.announce({ from: 'rooms', to: 'owner', kind: 'warning', text, key: WARNED });
  });
}

/** Notes it in a worker's item, or in the room's log for a member that has none. */
export async function callBlocked(
  context: Context,
  input: HookCaller & { title: string; reason?: string },
): Promise<void> {
  const member = callerOf(context.home, input);
  if (!member) return;
  const label = labelOf(member);
  const why = input.reason ? ` (${shorten(input.reason, 200)})` : '';
  const line = `auto mode blocked ${shorten(input.title, 200)}${why}`;
  await changeRoom(context, member.room, async (change) => {
    if (itemIn(await change.room(), label)) return change.log(await change.item(label), line);
    const text = `${label}: ${line}`;
    change.announce({ from: 'rooms', to: 'owner', kind: 'warning', text, quiet: true });
  });
}
