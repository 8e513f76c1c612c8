import test from 'ava';
import { journeyOf, tallyOf } from '../../src/room/journey.ts';
import { parseRecord } from '../../src/room/parse-record.ts';
import { assembleRoom } from '../../src/room/room.ts';
import { afterLeadYields, statusOf } from '../../src/room/status.ts';
import { describeWarning } from '../../src/room/warning.ts';
import { inboxOf } from '../../src/snapshot/inbox.ts';
import { NO_RUNTIME } from '../../src/snapshot/runtime.ts';
import { viewOf } from '../../src/snapshot/snapshot.ts';

const NOW = new Date('2026-03-02T12:00Z');
const FILES = { BRIEF: 'BRIEF.md', NOW: 'now-head.md', PRD: 'PRD.md' };

/** Records as `id: 'key: value; key: value'`, and sessions as `member: state`. */
function view(records, states = {}, activity = {}) {
  const files = Object.entries(records).map(([id, text]) => {
    const [fields, body = ''] = text.split('|');
    const file = FILES[id] ?? `${id.startsWith('T') ? 'items' : 'decisions'}/${id}.md`;
    return parseRecord(
      file,
      Buffer.from(`---\n${fields.replaceAll('; ', '\n')}\n---\n${body}`),
      'human',
    );
  });
  const sessions = Object.entries(states).map(([member, state]) => ({
    member,
    role: member === 'lead' ? 'lead' : 'worker',
    ...(typeof state === 'string' ? { state } : state),
  }));
  const runtime = {
    ...NO_RUNTIME,
    activity: { sessions, prompts: [], leadHasMail: false, ...activity },
  };
  return viewOf(assembleRoom('shop', files), runtime, NOW);
}

const doing = 'state: doing; agent: abc';
const repo = { BRIEF: 'repos: [/app]' };
const job = { BRIEF: 'repos: [/app]; lead: none' };
const prompt = {
  prompts: [{ id: 'Q01', member: 't01', options: [], detail: '', opened: NOW.getTime() }],
};
const asked = 'status: open|## Questions\n- Q · owner · 11:00: "why?"';

const STATUSES = [
  ['closed', view({ BRIEF: 'closed: 2026-03-01T10:00Z shipped', T01: '' }), 'done', /shipped/],
  [
    'closed with a card',
    view({ BRIEF: 'closed: 2026-03-01T10:00Z x', D01: '' }),
    'needs_you',
    /D01/,
  ],
  ['paused', view({ BRIEF: 'paused: 2026-03-01T10:00Z', T01: '' }), 'paused', /Paused/],
  [
    'paused with a card',
    view({ BRIEF: 'paused: 2026-03-01T10:00Z', D01: '' }),
    'needs_you',
    /D01.*paused/,
  ],
  [
    'a dialog with no card',
    view({ T01: doing, D01: '' }, { t01: { state: 'waiting', waitingFor: 'a dialog' } }),
    'stuck',
    /T01.*a dialog/,
  ],
  [
    'a dialog whose card is on its way',
    view({ T01: doing, T02: '' }, { t01: { state: 'waiting', passing: true } }),
    'moving',
    /T01 is working/,
  ],
  ['a prompt', view({ T01: doing, T02: '' }, { t01: 'waiting' }, prompt), 'needs_you', /Q01/],
  ['a usage limit', view({}, { lead: 'limited' }), 'stuck', /The lead is stopped/],
  [
    'an unreachable lead',
    view({}, { lead: { state: 'not_open', unreachable: 'it crashes' } }),
    'stuck',
    /it crashes/,
  ],
  ['ready and unstaffed', view({ T01: '', D01: '' }, { lead: 'idle' }), 'stuck', /T01 is ready/],
  ['a worker that ended', view({ T01: doing }, { t01: 'not_open' }), 'stuck', /T01 ended/],
  ['an open card', view({ T01: doing, D01: '' }, { t01: 'busy' }), 'needs_you', /D01/],
  ["the team's card", view({ D01: 'decider: builder' }), 'idle', /Nothing/],
  [
    'a call going ahead',
    view({ D01: 'status: provisional; default: a; due: 2026-03-02T13:00Z|## Options\na) Yes' }),
    'idle',
    /Nothing/,
  ],
  [
    'a call that lacks its due time',
    view({ D01: 'status: provisional; default: a' }),
    'needs_you',
    /D01/,
  ],
  ['a question that the lead owes', view({ D01: asked }), 'stuck', /not replied on D01/],
  [
    'an outside wait',
    view({ NOW: 'waiting: legal', T01: doing }, { t01: 'busy' }),
    'waiting_outside',
    /legal/,
  ],
  [
    'a wait that has ended',
    view({ NOW: 'waiting: legal; resume: 2026-03-02T11:00Z' }),
    'idle',
    /Nothing/,
  ],
  ['a busy worker', view({ T01: doing, T02: '' }, { t01: 'busy' }), 'moving', /T01 is working/],
  ['a starting worker', view({ T01: doing }, { t01: 'starting' }), 'moving', /T01/],
  ['an unseen worker', view({ T01: doing }, { t01: 'unknown' }), 'moving', /T01/],
  ['mail on its way', view({ T01: '' }, { lead: 'idle' }, { leadHasMail: true }), 'moving', /lead/],
  [
    'work in review',
    view({ T01: 'state: review', T02: 'depends_on: T01' }),
    'needs_you',
    /T01 waits for your review/,
  ],
  [
    'work in review whose lead died',
    view({ T01: 'state: review' }, { lead: { state: 'not_open', cutShort: true } }),
    'stuck',
    /T01/,
  ],
  [
    'an idle worker with mail',
    view({ T01: doing }, { t01: { state: 'idle', willWake: true, silent: true } }),
    'moving',
    /T01/,
  ],
  [
    'an ended worker with mail',
    view({ T01: doing }, { t01: { state: 'not_open', willWake: true } }),
    'moving',
    /T01/,
  ],
  [
    'mail for a worker whose item is over',
    view({ T01: 'state: dropped' }, { t01: { state: 'not_open', willWake: true } }),
    'idle',
    /Nothing/,
  ],
  [
    'done but unmerged',
    view({ ...repo, T01: 'state: done' }, { t01: 'idle' }),
    'stuck',
    /T01 is accepted but not merged/,
  ],
  [
    'done with nothing to merge',
    view(
      {
        ...repo,
        T01: 'state: done',
        T02: 'state: done; kind: research',
        T03: 'state: done; reviews: T01',
      },
      { t02: 'idle', t03: 'idle' },
    ),
    'idle',
    /Nothing/,
  ],
  [
    'a merge under way',
    view({ ...repo, T01: 'state: done' }, { t01: 'idle' }, { isMerging: true }),
    'moving',
    /gate/,
  ],
  [
    'a resolved conflict',
    view({ ...repo, T01: 'state: done; merge_again: yes' }),
    'moving',
    /T01 is being merged/,
  ],
  ['a new job', view({ ...job, T01: 'updated: 2026-03-02T11:59Z' }), 'moving', /T01 is starting/],
  [
    'a job that never started',
    view({ ...job, T01: 'updated: 2026-03-02T11:50Z' }),
    'stuck',
    /ready/,
  ],
  ["a job's finished work", view({ ...job, T01: 'state: review' }), 'moving', /being merged/],
  ["a job's merged work", view({ ...job, T01: 'state: done; merged: abc' }), 'moving', /land card/],
  [
    'a job that rooms never merged',
    view({ ...job, T01: 'state: review; updated: 2026-03-02T11:00Z' }),
    'stuck',
    /not merged/,
  ],
  [
    'work merged again after a no',
    view({
      T01: 'state: done; merged: abc; reworked_after: D01',
      D01: 'type: land; status: final; items: [T01]',
    }),
    'stuck',
    /no land card/,
  ],
  [
    'a withdrawn land card',
    view({ T01: 'state: done; merged: abc', D01: 'type: land; status: superseded; items: [T01]' }),
    'stuck',
    /no land card/,
  ],
  [
    'only held work',
    view({ T01: 'waiting: a key', T02: 'depends_on: T01' }),
    'waiting_outside',
    /a key/,
  ],
  ['a cycle', view({ T01: 'depends_on: T02', T02: 'depends_on: T01' }), 'stuck', /2 items/],
  [
    'a lead that died before it could ask to land',
    view({ T01: 'state: done' }, { lead: { state: 'not_open', cutShort: true } }),
    'stuck',
    /middle of a turn/,
  ],
  [
    'merged work that nobody has asked to land',
    view({
      T01: 'state: done; merged: abc',
      T02: 'state: done; merged: def',
      D01: 'type: land; status: final; items: [T01]',
    }),
    'stuck',
    /^T02 is merged, with no land card/,
  ],
  ['nothing open', view({ T01: 'state: done', T02: 'state: dropped' }), 'idle', /Nothing/],
];

for (const [name, room, status, sentence] of STATUSES) {
  test(`${name} is ${status}`, (t) => {
    t.is(room.status, status);
    t.regex(room.sentence, sentence);
  });
}

test('a lead that would leave ready work behind may not yield', (t) => {
  const room = view({ T01: '' }, { lead: 'busy' });
  t.deepEqual([room.status, statusOf(afterLeadYields(room)).status], ['moving', 'stuck']);
});

test('readiness follows dependencies, reviews, locks, holds and the PRD', (t) => {
  const { plan } = view({
    T01: `${doing}; locks: [DB]`,
    T02: 'locks: [db]',
    T03: 'depends_on: [T01]',
    T04: 'state: dropped',
    T05: 'depends_on: [T04]',
    T06: 'state: review',
    T07: 'reviews: T06',
    T08: 'reviews: T01',
    T09: 'agent: abc',
    T10: '',
    D01: 'blocks: [T10]',
    D02: 'blocks: [T05]; decider: builder',
  });
  t.deepEqual(
    plan.startable.map(({ id }) => id),
    ['T05', 'T07'],
  );
  t.deepEqual(
    [...plan.holds],
    [
      ['T02', 'the lock db, which T01 has'],
      ['T10', 'D01'],
    ],
  );
  const locked = view({ PRD: 'status: review', T01: '', T02: 'kind: research' });
  t.deepEqual(
    locked.plan.ready.map(({ id }) => id),
    ['T02'],
  );
});

test('the lead is warned of each thing that it should put right', (t) => {
  const { warnings } = view({
    T01: `${doing}; cap_h: 1; started: 2026-03-02T10:50Z`,
    T02: `${doing}; cap_h: 1; started: 2026-03-02T10:00Z`,
    T03: 'state: review; updated: 2026-03-02T10:00Z',
    T04: 'state: blocked|## Needs\n- a token',
    T05: 'state: todo; depends_on: T99; cap_h: soon',
    T06: 'state: todo; depends_on: T07',
    T07: 'state: todo; depends_on: T06',
    T08: 'state: doing',
    T09: 'state: blocked',
    D01: 'blocks: T09|## Answer\na',
  });
  const expected = [
    /cycle: T06 → T07 → T06/,
    /T01 is over its cap/,
    /T02 is over 1.5×/,
    /T03.*review for 2h/,
    /T04.*a token/,
    /T05.*T99/,
    /T05.*"soon"/,
    /T08.*no agent/,
    /D01.*by hand/,
  ];
  t.is(warnings.length, expected.length);
  for (const [index, pattern] of expected.entries())
    t.regex(describeWarning(warnings[index]), pattern);
});

test('the inbox ranks prompts, urgency, items held, hours held, then age', (t) => {
  const room = view(
    {
      T01: 'cap_h: 1',
      T02: 'depends_on: T01',
      T03: 'cap_h: 5',
      T04: '',
      D01: 'opened: 2026-03-02T11:00Z',
      D02: 'opened: 2026-03-02T09:00Z',
      D03: 'blocks: T04',
      D04: 'blocks: T03',
      D05: 'blocks: T01',
      D06: 'urgent: the site is down',
    },
    {},
    prompt,
  );
  t.deepEqual(
    inboxOf([room]).cards.map(({ id }) => id),
    ['Q01', 'D06', 'D05', 'D04', 'D03', 'D02', 'D01'],
  );
});

test('an item goes from working to the base branch, whichever way it lands', (t) => {
  const merged = 'state: done; merged: abc';
  const card = (choice, more = '') =>
    `type: land; status: final; base: trunk; items: [T01]${more}|## Answer\n${choice} · owner · 11:00`;
  const pull = (state) => card('a', `; land: pr; pr_url: https://h/o/r/pull/7; pr_state: ${state}`);
  for (const [words, T01, cards] of [
    ['working', doing],
    ['to review', 'state: review'],
    ['to merge', 'state: done'],
    ['done', 'state: done; kind: research'],
    ['merged', merged, { D01: 'type: land; status: open; items: [T01]' }],
    ['merged', merged, { D01: card('b') }],
    ['on trunk', merged, { D01: card('a') }],
    ['merged', `${merged}; reworked_after: D01`, { D01: card('a') }],
    ['merged', merged, { D01: card('a', '; landing: held') }],
    ['merged', merged, { D01: card('a', '; landing: lapsed') }],
    ['backed out', merged, { D01: card('a'), D02: 'status: final; undoes: D01; landed: def' }],
    ['in a pull request', merged, { D01: pull('open') }],
    ['merged', merged, { D01: pull('closed') }],
    ['on trunk', merged, { D01: pull('merged'), D02: card('a', '; land: pr; updates: D01') }],
  ]) {
    const shown = view({ ...repo, T01, ...cards }, { t01: 'idle' });
    t.is(journeyOf(shown, shown.room.items[0]).words, words, JSON.stringify([T01, cards]));
  }
  t.is(tallyOf(view({ T01: merged, T02: doing, T03: doing })), '2 working, 1 merged');
});
