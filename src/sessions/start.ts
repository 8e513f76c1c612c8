// Starts a member's program in tmux. The caller holds its launch lock.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '../../tmux/launch.ts';
import { capture, leaveNote, listPanes, type Pane } from '../../tmux/panes.ts';
import { runProgram } from '../../tmux/script.ts';
import type { Start } from '../agents/common/adapter.ts';
import { adapterNamed } from '../agents/registry.ts';
import { RoomsError, refuse } from '../base/errors.ts';
import { realPath } from '../base/files.ts';
import { rootForSessions } from '../base/plugin-copy.ts';
import { oneLine, shorten } from '../base/text.ts';
import type { Home } from '../record/home.ts';
import { seedVariables, withRoleVariables } from './environment.ts';
import { ignoringSetUp, transition } from './life.ts';
import { machineOf } from './machine.ts';
import { hasBooted, type Member, readMember, saveMember } from './member.ts';
import { frameOf, paneTag, sessionName, tagsOf } from './names.ts';
import { type Observation, observeOne } from './observe.ts';
import { withTmux } from './pane.ts';
import { noteFor } from './pane-note.ts';
import type { Address } from './targets.ts';

/** Linux's limit on the length of one argument. */
const LONGEST_ARGUMENT = 128 * 1024 - 1;
/** A program with no hooks counts as up once it has lasted this long. */
const SETTLE_MS = 400;

/** Refuses when tmux cannot be used there, before anything has been made. */
export async function checkTmux(home: Home, address: Address): Promise<void> {
  await withTmux(() => listPanes(machineOf(home, address)));
}

/** Whether its last conversation can be continued. A transcript appears with the first turn. */
export async function canResume(home: Home, member: Member): Promise<boolean> {
  const transcript = member.conversation?.transcript;
  if (!transcript) return false;
  const test = ['/bin/sh', '-c', 'test -s "$0"', transcript];
  return (await withTmux(() => machineOf(home, member).target.run(test))).code === 0;
}

type LaunchOptions = {
  bySweep: boolean;
  bySpawn: boolean;
  /** Runs once every check has passed, so a start that is refused has ended nothing. */
  clearWay(): Promise<void>;
};

export function startProgram(
  home: Home,
  member: Member,
  start: Start,
  { bySweep, bySpawn, clearWay }: LaunchOptions,
): Promise<Member> {
  return withTmux(async () => {
    const { room, name } = member;
    const driver = await adapterNamed(home.config(), member.backend).driver();
    const machine = machineOf(home, member);
    // Even a program with no hooks has that copy's `rooms` on its PATH.
    if (machine.isLocal) rootForSessions(home);
    const env = machine.isLocal
      ? withRoleVariables(machine.env, start.env)
      : { ...machine.env, ...start.env };
    const place = { cwd: start.cwd, env, cleanEnv: machine.isLocal };
    // A wrapper may bring its own program or login, so only the start itself can tell.
    if (start.wrapper.length === 0) {
      await driver
        .preflight((argv) => runProgram(machine.target, { ...place, argv }), machine)
        .catch((error) => {
          if (machine.isLocal || !(error instanceof RoomsError)) throw error;
          refuse(`On ${member.target}: ${error.message}`);
        });
    }
    const argv = [...start.wrapper, ...(await driver.command(start, machine, home))];
    if (argv.some((word) => Buffer.byteLength(word) > LONGEST_ARGUMENT)) {
      refuse(`The prompt for ${name} is over 128 KB. Put the bulk in a file, and name that file.`);
    }
    await clearWay();
    const id = randomUUID();
    const started = transition(member, {
      type: 'launched',
      launch: {
        id,
        at: Date.now(),
        hasPrompt: Boolean(start.kickoff),
        oneShot: start.oneShot,
        home: realPath(home.root),
      },
      bySweep,
      bySpawn,
    });
    // Saved first: the program's first hook looks for this launch.
    await saveMember(home, started);
    await launch(machine, {
      ...place,
      argv,
      env: { ...place.env, ...seedVariables({ room, member: name, launch: id }) },
      session: sessionName(home, room, name),
      tag: paneTag(home, room, name),
      formerTags: tagsOf(home, member),
      note: noteFor(started),
      frame: frameOf(home, member),
    });
    return started;
  });
}

/** Waits until the program has reported, or needs a person. Refuses with the cause if it exits. */
export async function untilUp(home: Home, started: Member): Promise<Observation> {
  for (let pause = 50; ; pause = Math.min(pause * 1.3, 300)) {
    await sleep(pause);
    const member = readMember(home, started.room, started.name) ?? started;
    const observation = await observeOne(home, ignoringSetUp(member));
    const { state, needsPerson } = observation.session;
    const age = Date.now() - (started.launch?.at ?? 0);
    if (state === 'not_open') {
      // tmux learns the exit status a moment after the pane dies.
      const isKnown = observation.pane?.exitStatus !== undefined || age > 2 * SETTLE_MS;
      if (isKnown) return requireFinished(home, observation);
    } else if (needsPerson || (state === 'no_status' ? age > SETTLE_MS : state !== 'starting')) {
      await noteConversation(home, observation);
      return observation;
    }
  }
}

/** Adds the conversation to the pane's note. A pane that has just gone needs none. */
async function noteConversation(home: Home, { member, pane }: Observation): Promise<void> {
  if (!pane || !hasBooted(member)) return;
  await leaveNote(machineOf(home, member), pane, noteFor(member)).catch(() => {});
}

/** An early exit is a failed start, unless the agent had reported or was meant to run only once. */
async function requireFinished(home: Home, observation: Observation): Promise<Observation> {
  const { member, pane } = observation;
  const runsOnce = member.launch?.oneShot || !adapterNamed(home.config(), member.backend).hasHooks;
  if (hasBooted(member)) return observation;
  if (runsOnce && pane?.exitStatus === 0) return observation;
  const ending = await describeExit(home, member, pane);
  return refuse(`${member.backend} ${ending}. Fix that and try again; \`rooms doctor\` may help.`);
}

/** How a program ended: `exited with status 1: no such model`. */
export async function describeExit(home: Home, member: Member, pane?: Pane): Promise<string> {
  const options = { history: 50, unwrap: true };
  const screen = pane ? await capture(machineOf(home, member), pane, options).catch(() => '') : '';
  const lines = screen.split('\n').map(oneLine);
  const words = lines.filter((line) => line && !line.startsWith('Pane is dead')).slice(-4);
  const status = pane?.exitStatus === undefined ? '' : ` with status ${pane.exitStatus}`;
  // An agent that booted leaves its interface on the screen, which does not explain the exit.
  const explainsExit = words.length > 0 && (!hasBooted(member) || member.launch?.oneShot);
  const cause = explainsExit ? `: ${shorten(words.join(' '), 400).replace(/\.$/, '')}` : '';
  return `exited${status}${cause}`;
}
