import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { commandNames } from '../../bin/commands/table.ts';
import { TOOLS } from '../../src/actions/tools.ts';
import { installRoot } from '../../src/base/install.ts';
import { unpromptedVerbs, VERBS } from '../../src/change/verbs.ts';

const inRoom = (kind, member, role, room = 'shop') => ({ kind, room, member, role });

const ACTORS = {
  owner: { kind: 'owner' },
  sweeper: { kind: 'sweep' },
  lead: inRoom('lead', 'lead', 'lead'),
  otherLead: inRoom('lead', 'lead', 'lead', 'blog'),
  outside: { kind: 'outside' },
  worker: inRoom('member', 't01', 'worker'),
  seat: inRoom('member', 'qa', 'seat'),
  guest: inRoom('member', 'api', 'guest'),
  remote: inRoom('remote', 't02', 'worker'),
};

const STEERING = 'owner sweeper lead otherLead outside';
const IN_CONVERSATION = 'owner lead otherLead outside worker seat guest';

/** Written out apart from the registry, so that nobody gains a permission by accident. */
const ALLOWED = {
  owner: `markRead askBack stopCall startChat attachTo switchTo connectClient invite revokeInvitation invitees
    deleteRoom pairPhone revokeAllowed unpairPhones stopPages installService uninstallService
    editPullRequest setStandingYes
    readReview markReview sendReview acceptReviewed`,
  [STEERING]: `newRoom doJob pauseRoom resumeRoom closeRoom reopenRoom dropItem replyOnCard
    startPrd reviewPrd newRefinement reviewRefinement spawnWorker spawnReady startLead wakeLead openSeat up
    down send interrupt stopMember restart mergeItems revertMerge syncRoom proposeLanding pruneRoom`,
  [`${STEERING} worker seat guest`]:
    'listRooms showPullRequests showPath showAllowed peek stateOf checkTeam setUpRepo',
  [`${STEERING} worker seat guest remote`]: `roomStatus showRecord readMessages replaceRecord
    beginEdit setFields tell ask answerCard answerPrompt withdrawCard addItem logLine needHelp
    finishItem listSessions statusLine usageReported showChanges reviewItem showBrief`,
  [IN_CONVERSATION]: 'adoptLead joinRoom',
  [`${IN_CONVERSATION} remote`]: 'leaveRoom',
};

/** Enough for every action, each of which takes the keys that it knows. */
const INPUT = {
  ...{ name: 'qa', member: 't01', as: 'api', id: 'T01', item: 'T01', ids: ['T01'] },
  ...{
    title: 'x',
    rule: 'x',
    text: 'x',
    why: 'x',
    reason: 'x',
    outcome: 'x',
    choice: 'a',
    fields: {},
  },
  ...{
    upTo: 1,
    subject: 't01',
    range: ['0000000', '1111111'],
    accept: true,
    standing: true,
    conversation: 'c',
    touches: [],
    client: 'codex',
    host: '127.0.0.1',
    port: 1,
  },
};

/** The exported actions of each file in a subject's folder. */
async function actionsByFile() {
  const files = readdirSync(join(installRoot, 'src/actions'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.includes('/'))
    .map((file) => file.replace(/\.ts$/, ''));
  const found = new Map();
  for (const file of files) {
    const exported = Object.entries(await import(`../../src/actions/${file}.ts`));
    found.set(
      file,
      exported.filter(([, value]) => typeof value === 'function' && 'verb' in value),
    );
  }
  return found;
}

/** An action that is let in reaches for the home, and is stopped there before it does anything. */
async function isLetIn(action, actor, room = 'shop') {
  const input = action.verb === 'ask' ? { room, question: 'x' } : { ...INPUT, room };
  const reached = new Error('let in');
  const context = {
    actor,
    get home() {
      throw reached;
    },
  };
  const error = await action(context, input).catch((thrown) => thrown);
  if (error === reached || error.kind === 'forbidden') return error === reached;
  throw new Error(`${action.verb} for ${actor.kind}: ${error.message}`);
}

test('every action lets in exactly the actors that may use it', async (t) => {
  const actual = {};
  for (const [name, action] of [...(await actionsByFile()).values()].flat()) {
    const admitted = [];
    for (const [label, actor] of Object.entries(ACTORS)) {
      if (await isLetIn(action, actor)) admitted.push(label);
    }
    actual[name] = admitted.join(' ');
  }
  const expected = Object.entries(ALLOWED).flatMap(([actors, names]) =>
    names.split(/\s+/).map((name) => [name, actors]),
  );
  t.deepEqual(actual, Object.fromEntries(expected));
});

test('no action lets a remote member into another room', async (t) => {
  for (const [name, action] of [...(await actionsByFile()).values()].flat()) {
    if ('room' in action.input.shape) t.false(await isLetIn(action, ACTORS.remote, 'blog'), name);
  }
});

test('every file in a subject of src/actions defines an action', async (t) => {
  const without = [...(await actionsByFile())].filter(([, actions]) => actions.length === 0);
  t.deepEqual(without, []);
});

test('the registry has every command, and says which are tools', (t) => {
  t.deepEqual(
    commandNames().filter((name) => !(name in VERBS)),
    [],
  );
  const offered = Object.keys(VERBS).filter((name) => VERBS[name].mcp);
  t.deepEqual(TOOLS.map(({ action }) => action.verb).sort(), offered.sort());
});

test('no agent runs unasked what could start any program or change its own rights', (t) => {
  const risky = ['exclusive', 'install', 'connect', 'check', 'serve', 'mcp', 'hook', 'lead'];
  for (const kind of ['lead', 'member']) {
    t.deepEqual(
      unpromptedVerbs(kind).filter((name) => risky.includes(name)),
      [],
    );
  }
});
