import { readFileSync } from 'node:fs';
import test from 'ava';
import fc from 'fast-check';
import { openHome } from '../../src/record/home.ts';
import {
  FIRST_MARKS,
  type LifeEvent,
  lifeStateOf,
  staysStopped,
  transition,
} from '../../src/sessions/life.ts';
import { type Member, readMember, recordEvent, saveMember } from '../../src/sessions/member.ts';
import { INVITED } from '../../src/sessions/targets.ts';
import { memberFile } from '../../src/state/files/members.ts';
import { Sandbox } from '../support/sandbox.ts';

const NEW: Member = {
  ...{ room: 'shop', name: 't01', role: 'worker', backend: 'claude', target: 'local' },
  ...{ cwd: '/shop', choices: {}, ...FIRST_MARKS },
};
const LAUNCH = { id: 'one', at: 1, hasPrompt: true };
const TALK = { id: 'talk', pid: 7, seenAt: 2 };

const after = (member: Member, ...events: LifeEvent[]) => events.reduce(transition, member);
const start = (launch = {}, bySweep = false): LifeEvent[] => [
  { type: 'setUpBegan' },
  { type: 'launched', launch: { ...LAUNCH, ...launch }, bySweep, bySpawn: false },
  { type: 'conversationBegan', conversation: TALK },
  { type: 'setUpEnded' },
];
const RUNNING = after(NEW, ...start());

test('a worker queues, starts, runs and is stopped', (t) => {
  const events: LifeEvent[] = [
    { type: 'queued', at: 1, choices: {} },
    ...start(),
    { type: 'stopRequested', intent: 'stopped' },
    { type: 'conversationLeft', at: 3, onPurpose: true },
    { type: 'stopFinished' },
  ];
  t.is(lifeStateOf(NEW), 'new');
  t.deepEqual(
    events.map((_, index) => lifeStateOf(after(NEW, ...events.slice(0, index + 1)))),
    ['queued', 'starting', 'starting', 'starting', 'running', 'stopping', 'stopping', 'stopped'],
  );
});

test('queueing again keeps its place, and adds the new choices', (t) => {
  const queued = after(
    NEW,
    { type: 'queued', at: 1, choices: { tier: 'deep' } },
    { type: 'queued', at: 9, choices: { base: 'main' } },
  );
  t.like(queued, { queuedAt: 1, choices: { tier: 'deep', base: 'main' } });
  t.is(lifeStateOf(after(queued, { type: 'leftQueue' })), 'new');
});

test('leaving on purpose ends a member, and a crash leaves it meant to run', (t) => {
  const left = (onPurpose) => after(RUNNING, { type: 'conversationLeft', at: 3, onPurpose });
  t.deepEqual([left(true), left(false)].map(lifeStateOf), ['ended', 'running']);
});

test('a one-shot turn leaves the state as it found it, and its failure counts as a retry', (t) => {
  const turn: LifeEvent[] = [
    { type: 'retried', at: 1 },
    ...start({ oneShot: true }, true),
    { type: 'turnFailed', at: 2, cause: 'a usage limit' },
    { type: 'conversationLeft', at: 3, onPurpose: true },
  ];
  t.is(lifeStateOf(after(RUNNING, ...turn)), 'running');
  t.like(after(NEW, ...turn, ...turn), {
    intent: 'ended',
    limit: undefined,
    retries: { count: 2, cause: 'its last turn failed on a usage limit' },
  });
  t.is(after(NEW, ...turn, ...start()).retries, undefined);
});

test('time under a limit counts from the first failure to the next answer', (t) => {
  const fail = (at): LifeEvent => ({ type: 'turnFailed', at, cause: 'a usage limit' });
  const answer = (at): LifeEvent => ({ type: 'modelAnswered', at });
  const member = after(RUNNING, fail(10), fail(20), answer(50), answer(60), fail(70), answer(75));
  t.like(member, { limit: undefined, limitedMs: 45 });
});

test("only an invited guest's own reports start and end it", (t) => {
  const visit: LifeEvent[] = [
    { type: 'guestArrived', pid: 7, launch: LAUNCH },
    { type: 'conversationBegan', conversation: TALK },
    { type: 'guestArrived', pid: 7, launch: { ...LAUNCH, id: 'two' } },
    { type: 'guestDeparted', conversation: 'another' },
  ];
  const guest = after({ ...NEW, target: INVITED }, ...visit);
  t.like(guest, { intent: 'run', launch: { id: 'one' } });
  const departed: LifeEvent = { type: 'guestDeparted', conversation: 'talk' };
  t.like(after(guest, departed), { intent: 'ended', conversation: { pid: undefined } });
  t.deepEqual(after(RUNNING, departed), RUNNING);
});

test('a reported exit is stored under both its names, and a forgotten member stays so', async (t) => {
  const home = await openHome(new Sandbox(t).env);
  const event: LifeEvent = { type: 'exitReported', launch: 'one' };
  t.is(await recordEvent(home, RUNNING, event), undefined);
  t.is(readMember(home, 'shop', 't01'), undefined);
  await saveMember(home, RUNNING);
  await recordEvent(home, RUNNING, event);
  const stored = JSON.parse(readFileSync(memberFile(home, 'shop', 't01').path, 'utf8'));
  t.like(stored, { mourned: 'one', exitReportedFor: 'one' });
});

const flag = fc.boolean();
const id = fc.constantFrom('one', 'two');
const pid = fc.constantFrom(undefined, 7, 8);
const at = fc.constant(0);
const launch = fc.record({ id, at, hasPrompt: flag, oneShot: flag });
const conversation = fc.record({ id, pid, seenAt: at });
const choices = fc.record({ tier: id });

/** Every event with the states that it may lead to. The compiler finds one that is missing. */
const EVENTS: Record<LifeEvent['type'], { data?: object; to?: string[] }> = {
  queued: { data: { at, choices }, to: ['queued'] },
  leftQueue: { to: ['new', 'ended'] },
  setUpBegan: { data: { choices }, to: ['starting'] },
  launched: { data: { launch, bySweep: flag, bySpawn: flag }, to: ['starting'] },
  spawnRecorded: {},
  setUpEnded: { to: ['new', 'queued', 'running', 'ended', 'down', 'stopped'] },
  adopted: { data: { conversation }, to: ['starting', 'running', 'ended'] },
  conversationBegan: { data: { conversation }, to: ['ended'] },
  conversationLeft: { data: { at, onPurpose: flag }, to: ['new', 'ended'] },
  processLeft: {},
  stopRequested: {
    data: { intent: fc.constantFrom('ended', 'down', 'stopped') },
    to: ['stopping'],
  },
  stopFinished: { to: ['new', 'queued', 'starting', 'running', 'ended', 'down', 'stopped'] },
  exitReported: { data: { launch: id } },
  guestArrived: { data: { pid, launch }, to: ['running'] },
  guestSeen: { data: { at } },
  guestDeparted: { data: { conversation: id }, to: ['ended'] },
  modelAnswered: { data: { at } },
  turnExtended: {},
  turnEnded: {},
  turnFailed: { data: { at, cause: id } },
  limitAnnounced: {},
  remindedToReport: {},
  fellSilent: {},
  remindersReset: {},
  overrunReported: { data: { stage: id } },
  retried: { data: { at } },
  retryFailed: { data: { cause: id } },
};
const anyEvent = fc.oneof(
  ...Object.entries(EVENTS).map(([type, { data }]) =>
    fc.record({ type: fc.constant(type), ...data }),
  ),
) as fc.Arbitrary<LifeEvent>;

/** The events that come of someone starting or stopping the member. */
const DELIBERATE = /^(queued|launched|adopted|stopRequested|guestArrived|guestDeparted)$/;
const COUNTED = /^(turnExtended|retried|guestArrived)$/;

const plain = (member: Member) => JSON.parse(JSON.stringify(member));

test('the invariants hold over any sequence of events', async (t) => {
  const file = memberFile(await openHome(new Sandbox(t).env), 'shop', 't01');

  function step(before: Member, drawn: LifeEvent, index: number): Member {
    const event = 'at' in drawn ? { ...drawn, at: index } : drawn;
    // A launch comes only after its set-up has begun.
    if (event.type === 'launched' && !before.settingUp) return before;
    const untouched = structuredClone(before);
    const member = transition(before, event);
    t.deepEqual(before, untouched, 'a transition is pure');
    t.like(member, { room: 'shop', name: 't01', role: 'worker', target: before.target });
    t.true([lifeStateOf(before), ...(EVENTS[event.type].to ?? [])].includes(lifeStateOf(member)));
    t.true((member.limitedMs ?? 0) >= (before.limitedMs ?? 0), 'time under a limit only grows');
    if (staysStopped(before) && !DELIBERATE.test(event.type)) t.is(member.intent, before.intent);
    if (!COUNTED.test(event.type)) t.deepEqual(plain(transition(member, event)), plain(member));
    if (member.intent === 'queued') t.not(member.queuedAt, undefined);
    if (event.type === 'launched') t.falsy(member.leaving ?? member.unreported ?? member.continued);
    return member;
  }

  const lives = fc.array(anyEvent, { maxLength: 40, size: 'max' });
  fc.assert(
    fc.property(fc.constantFrom('local', INVITED), lives, (target, events) => {
      const member = events.reduce(step, { ...NEW, target });
      file.write(member, { durable: false });
      t.deepEqual(file.read(), plain(member), 'it can be stored and read again');
    }),
    { seed: 20260302, numRuns: 300 },
  );
});
