// Looking at sessions, and attaching to them.

import * as z from 'zod/mini';
import { attachCommand, switchClient } from '../../../tmux/attach.ts';
import { lacksExtendedKeys, settleExtendedKeys } from '../../../tmux/extended-keys.ts';
import { capture } from '../../../tmux/panes.ts';
import type { Command } from '../../../tmux/target.ts';
import type { Home } from '../../record/home.ts';
import type { Session } from '../../room/activity.ts';
import { requireRoom } from '../../room/load.ts';
import { observeMember, paneOf } from '../../sessions/lookup.ts';
import { machineOf } from '../../sessions/machine.ts';
import { listMembers } from '../../sessions/member.ts';
import { frameOf } from '../../sessions/names.ts';
import { type Observation, observe } from '../../sessions/observe.ts';
import { withTmux } from '../../sessions/pane.ts';
import { recoverMembers } from '../../sessions/recover.ts';
import { LOCAL, targetSetting } from '../../sessions/targets.ts';
import { readArchive } from '../../snapshot/archive.ts';
import { memberFile } from '../../state/files/members.ts';
import { defineAction } from '../action.ts';
import { flag, roomName } from '../inputs.ts';
import { memberAddress } from '../member-inputs.ts';

export const listSessions = defineAction({
  verb: 'ls',
  summary: 'List sessions and their states.',
  input: z.object({
    room: z.optional(roomName),
    target: z.optional(z.string()),
    /** Leaves out the archived rooms, unless one is named. */
    listedOnly: flag,
  }),
  async run({ home, now }, { room, target, listedOnly }): Promise<Session[]> {
    if (room) await requireRoom(home, room);
    await recoverMembers(home, target);
    const archived = listedOnly && !room ? (await readArchive(home, now())).archived : undefined;
    const rooms = room ? [room] : memberFile.list(home).sort();
    const members = rooms
      .filter((name) => !archived?.has(name))
      .flatMap((name) => listMembers(home, name))
      .filter((member) => !target || member.target === target);
    // Refuses a mistyped name, which would otherwise read as a target with nothing on it.
    if (target && target !== LOCAL && members.length === 0) targetSetting(home, target);
    return (await observe(home, members)).map(({ session }) => session);
  },
});

type Look = { lines?: number; colour?: boolean };

export async function screenOf(
  home: Home,
  observation: Observation,
  { lines, colour }: Look = {},
): Promise<string> {
  const [pane, machine] = [paneOf(observation), machineOf(home, observation.member)];
  const screen = await withTmux(() => capture(machine, pane, { colour, history: lines }));
  return lines ? screen.split('\n').slice(-lines).join('\n') : screen;
}

export const peek = defineAction({
  verb: 'peek',
  summary: "Read a member's screen.",
  input: z.object({
    ...memberAddress,
    lines: z.optional(z.int().check(z.gte(1), z.lte(100_000))),
    colour: flag,
  }),
  run: async ({ home }, input) => screenOf(home, await observeMember(home, input), input),
});

/** `question` is for the owner first. Its answer goes back as `extendedKeys`. */
export type Attachment = Command & { question?: string };

const EXTENDED_KEYS_QUESTION =
  'Your tmux server sends Shift+Enter to agents as Enter. Turn on its extended-keys option, for all its sessions, so that it makes a new line?';

export const attachTo = defineAction({
  verb: 'attach',
  summary: "Give the command that hands a terminal to a member's session.",
  input: z.object({ ...memberAddress, extendedKeys: z.optional(z.boolean()) }),
  async run({ home }, { extendedKeys, ...address }): Promise<Attachment> {
    const observation = await observeMember(home, address);
    const [pane, machine] = [paneOf(observation), machineOf(home, observation.member)];
    return withTmux(async () => {
      if (extendedKeys !== undefined) await settleExtendedKeys(machine, extendedKeys);
      const command = await attachCommand(machine, pane, frameOf(home, observation.member));
      const mustAsk = await lacksExtendedKeys(machine);
      return mustAsk ? { ...command, question: EXTENDED_KEYS_QUESTION } : command;
    });
  },
});

export const switchTo = defineAction({
  verb: 'attach',
  summary: "Switch the caller's tmux client to a member's session. False outside that server.",
  input: z.object(memberAddress),
  async run({ home }, address): Promise<boolean> {
    const observation = await observeMember(home, address);
    const [pane, machine] = [paneOf(observation), machineOf(home, observation.member)];
    const frame = frameOf(home, observation.member);
    return machine.isLocal && withTmux(() => switchClient(machine, pane, frame, home.env));
  },
});
