// What can be done to a member's pane.

import { setTimeout as sleep } from 'node:timers/promises';
import { capture, type Pane, press, removePane, typeLine } from '../../tmux/panes.ts';
import { endProcesses, familyOf } from '../../tmux/processes.ts';
import { NoAnswer, SocketDenied, TmuxError } from '../../tmux/target.ts';
import { adapterOf, PROGRAMS } from '../agents/registry.ts';
import { refuse } from '../base/errors.ts';
import type { Home } from '../record/home.ts';
import type { Session } from '../room/activity.ts';
import { INTERRUPTED, readTurn } from './conversation.ts';
import { driverOf, liveSession } from './driver.ts';
import { ignoringSetUp } from './life.ts';
import { machineOf } from './machine.ts';
import { labelOf, type Member } from './member.ts';
import { isOfAnotherHome } from './names.ts';
import { observeOne } from './observe.ts';

const EXIT_TIMEOUT_MS = 5000;

/** Turns tmux's failures into refusals. */
export async function withTmux<Result>(work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof TmuxError) refuse(error.message);
    if (error instanceof NoAnswer)
      refuse(cannotReach(error.message, error instanceof SocketDenied));
    throw error;
  }
}

/** Refuses to act on a member whose state is unknown, since it may be running. */
export function requireSeen({ state, waitingFor = 'no answer', socketDenied }: Session): void {
  if (state === 'unknown') refuse(cannotReach(waitingFor, socketDenied));
}

function cannotReach(why: string, socketDenied?: boolean): string {
  const advice = PROGRAMS.flatMap(({ sandboxAdvice }) => sandboxAdvice ?? []);
  const fix = socketDenied
    ? ['In a sandbox, use the rooms MCP tools', ...advice].join(', or ')
    : 'Try again when it answers';
  return `Cannot reach tmux: ${why}. ${fix}.`;
}

/** Submits a line. The owner's draft is set aside, and comes back afterwards. */
export function submitLine(
  home: Home,
  member: Member,
  pane: Pane,
  text: string,
  { stash = true } = {},
): Promise<void> {
  const { stashKey } = adapterOf(home.config(), member.backend);
  const machine = machineOf(home, member);
  return withTmux(async () => {
    const box = stash ? await inputBoxOf(home, member, pane) : undefined;
    const label = labelOf(member);
    const fix = `Deal with that in \`rooms attach ${member.room} ${label}\`.`;
    if (box?.is === 'away') refuse(`${label} was left in ${box.where}. ${fix}`);
    if (box?.is === 'draft' && !stashKey) refuse(`${label} has a draft in its input. ${fix}`);
    // In an empty box, the same key would bring back something that the owner had set aside.
    if (stash && stashKey && box?.is !== 'empty') await press(machine, pane, stashKey);
    await typeLine(machine, pane, text);
  });
}

async function inputBoxOf(home: Home, member: Member, pane: Pane) {
  const { inputBoxOn } = await driverOf(home, member);
  return inputBoxOn?.(await capture(machineOf(home, member), pane, { colour: true }));
}

/** Starts a turn in a program that cannot watch its own bell. */
export async function wakeProgram(home: Home, member: Member): Promise<void> {
  const { room, name, backend, conversation } = member;
  if (!conversation) return;
  await adapterOf(home.config(), backend).wake?.({
    ...liveSession(home, member, conversation),
    member: `${room}/${name}`,
    wasInterrupted: readTurn(home, conversation.id)?.cause === INTERRUPTED,
    async submitIfEmpty(text) {
      const { pane } = await observeOne(home, member);
      if (!pane || pane.dead || (await inputBoxOf(home, member, pane))?.is !== 'empty')
        return false;
      await typeLine(machineOf(home, member), pane, text);
      return true;
    },
  });
}

type EndOptions = {
  /** Asks the program to exit first. Only for one that is at its prompt. */
  politely?: boolean;
  /** Leaves the dead pane for the next start, so that whoever is attached stays. */
  keepPane?: boolean;
};

/** Ends the program and everything that it started. */
export function endProgram(
  home: Home,
  member: Member,
  pane: Pane | undefined,
  { politely, keepPane }: EndOptions = {},
): Promise<void> {
  return withTmux(async () => {
    if (!member.launch || isOfAnotherHome(home, member)) return;
    const machine = machineOf(home, member);
    const marker = `ROOMS_LAUNCH=${member.launch.id}`;
    const live = pane?.dead ? undefined : pane;
    // Taken first: once the program exits, its children no longer point to it.
    const family = await familyOf(machine.target, live?.pid, marker);
    const { exitLine } = adapterOf(home.config(), member.backend);
    if (politely && exitLine && live) {
      // One that cannot be asked is ended all the same.
      await submitLine(home, member, live, exitLine).then(
        () => untilExited(home, member),
        () => {},
      );
    }
    const others = family.filter((pid) => !(machine.isLocal && pid === process.pid));
    await endProcesses(machine.target, others, marker);
    if (keepPane) return;
    const left = (await observeOne(home, member)).pane;
    if (left) await removePane(machine, left);
  });
}

async function untilExited(home: Home, member: Member): Promise<void> {
  for (const deadline = Date.now() + EXIT_TIMEOUT_MS; Date.now() < deadline; await sleep(80)) {
    const { session } = await observeOne(home, ignoringSetUp(member));
    if (session.state === 'not_open') return;
  }
}
