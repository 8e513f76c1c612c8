import test from 'ava';
import type { Member } from '../../src/sessions/member.ts';
import { type Evidence, judge, type Verdict } from '../../src/sessions/state.ts';

const NOW = 1_000_000;
const ago = (seconds: number) => NOW - seconds * 1000;
const launch = { id: 'one', at: ago(5), hasPrompt: true };
const worker: Member = {
  ...{ room: 'export', name: 't01', role: 'worker', intent: 'run', backend: 'claude' },
  ...{ target: 'local', cwd: '/work', choices: {}, launch },
  conversation: { id: 'talk', launch: 'one', seenAt: ago(4) },
};
const unbooted = { conversation: undefined };

const CASES: [string, Partial<Evidence>, Partial<Verdict>, Partial<Member>?][] = [
  ['a hook says busy', { turn: { word: 'busy', at: ago(60) } }, { state: 'busy' }],
  [
    'Esc ended the turn',
    { turn: { word: 'busy', at: ago(60) }, report: { status: 'idle', at: ago(1) } },
    { state: 'idle' },
  ],
  [
    'the status lags a hook',
    { turn: { word: 'busy', at: ago(1) }, report: { status: 'idle', at: ago(9) } },
    { state: 'busy' },
  ],
  [
    "another plugin's hook extended the turn",
    { turn: { word: 'idle', at: ago(8) }, report: { status: 'busy', at: ago(9) } },
    { state: 'busy' },
  ],
  [
    'a wake-up is on its way',
    { turn: { word: 'prompted', at: ago(5) }, report: { status: 'idle', at: ago(1) } },
    { state: 'busy' },
  ],
  [
    'a wake-up never came',
    { turn: { word: 'prompted', at: ago(60) }, report: { status: 'idle', at: ago(99) } },
    { state: 'idle' },
  ],
  [
    'a dialog is open',
    { report: { status: 'waiting', waitingFor: 'dialog open', at: ago(1) } },
    { state: 'waiting', waitingFor: 'dialog open' },
  ],
  [
    "a dialog's card has yet to open",
    { report: { status: 'waiting', at: ago(1) } },
    { state: 'waiting', passing: true },
  ],
  [
    "a dialog's card was just answered",
    { report: { status: 'waiting', at: ago(300) }, promptsChangedAt: ago(1) },
    { state: 'waiting', passing: true },
  ],
  [
    'a dialog has outlasted its card',
    { report: { status: 'waiting', at: ago(300) }, promptsChangedAt: ago(60) },
    { state: 'waiting', passing: undefined },
  ],
  [
    'a fresh listing shows an old dialog',
    {
      turn: { word: 'busy', at: ago(300) },
      report: { status: 'waiting', at: ago(1), isSampled: true },
    },
    { state: 'waiting', passing: undefined },
  ],
  [
    'a lead died in mid-turn',
    { presence: { is: 'gone' }, turn: { word: 'busy', at: ago(1) } },
    { lost: true, cutShort: true },
    { role: 'lead' },
  ],
  [
    'a one-shot lead died in mid-turn',
    { presence: { is: 'gone' }, turn: { word: 'prompted', at: ago(1) } },
    { lost: undefined, cutShort: true },
    { role: 'lead', intent: 'ended', launch: { ...launch, oneShot: true } },
  ],
  [
    'the owner stopped a lead in mid-turn',
    { presence: { is: 'gone' }, turn: { word: 'busy', at: ago(1) } },
    { cutShort: undefined },
    { role: 'lead', intent: 'stopped' },
  ],
  ['a card is open', { prompt: 'Q01: asks' }, { state: 'waiting', waitingFor: 'Q01: asks' }],
  [
    'the turn failed',
    {
      turn: { word: 'failed', cause: 'a usage limit', at: ago(9) },
      report: { status: 'idle', at: ago(8) },
    },
    { state: 'limited', waitingFor: 'a usage limit' },
  ],
  [
    'it went on after a limit',
    { turn: { word: 'failed', at: ago(9) }, report: { status: 'busy', at: ago(1) } },
    { state: 'busy' },
  ],
  ['it is booting', {}, { state: 'starting', needsPerson: undefined }, unbooted],
  [
    'it is at a dialog',
    { heldUpBy: 'the login screen' },
    { waitingFor: 'the login screen', needsPerson: true },
    unbooted,
  ],
  [
    'it never reported',
    {},
    { state: 'starting', needsPerson: true },
    { ...unbooted, launch: { ...launch, at: ago(90) } },
  ],
  [
    'it crashed',
    { presence: { is: 'gone' }, turn: { word: 'idle', at: ago(1) } },
    { state: 'not_open', lost: true },
  ],
  [
    'it exited',
    { presence: { is: 'gone', cleanly: true } },
    { state: 'not_open', lost: undefined },
  ],
  [
    'it was stopped',
    { presence: { is: 'gone' } },
    { state: 'not_open', lost: undefined },
    { intent: 'stopped' },
  ],
  [
    'it cannot be seen',
    { presence: { is: 'unseen', why: 'no answer' } },
    { state: 'unknown', lost: undefined },
  ],
  ['it reports nothing', { reportsState: false }, { state: 'no_status' }],
];

for (const [situation, evidence, verdict, member] of CASES) {
  test(`when ${situation}`, (t) => {
    const seen: Evidence = { presence: { is: 'alive' }, reportsState: true, ...evidence };
    t.like(judge({ ...worker, ...member }, seen, NOW), verdict);
  });
}
