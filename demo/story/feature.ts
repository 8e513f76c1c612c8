// A room with a lead: a hard-to-undo choice, a default, a permission prompt, and a landing.
import type { Room } from '../../src/room/room.ts';
import type { Agent } from '../agent/agent.ts';
import { choiceOn } from './lead.ts';
import { handIn, note } from './worker.ts';

const FILES = {
  'README.md': '# shop\n\n`node export.js` prints the orders as CSV.\n',
  'orders.json': `[
  { "date": "2026-03-02", "cents": 1250, "note": "ring twice, then wait" },
  { "date": "2026-03-01", "cents": 499, "note": "gift" }
]\n`,
  'csv.js': "exports.row = (order) => Object.values(order).join(',');\n",
  'export.js': `const orders = require('./orders.json');
const { row } = require('./csv.js');

for (const order of orders) console.log(row(order));\n`,
  '.rooms/team.yaml': 'repo:\n  gate: node export.js\n',
};

const flagIn = (room: Room) => (choiceOn(room, 'D01') === 'b' ? '--format json' : '--json');

async function plan(agent: Agent): Promise<void> {
  await agent.say('Three items. The name of the flag is hard to undo, so that goes to the owner.');
  const item = (title: string, acceptance: string, ...more: string[]) =>
    agent.rooms('add', title, '--acc', acceptance, '--in', 'export.js', '--cap', '1', ...more);
  await item('Print orders as JSON lines', 'One order a line', '--owner', 'builder');
  await item(
    'Document the new flag',
    'The README has an example',
    '--owner',
    'writer',
    '--dep',
    'T01',
  );
  await agent.rooms(
    ...(['ask', 'What should the flag be called?', '-o', '--json', '-o', '--format json'] as const),
    ...[
      '--door',
      'one',
      '--blocks',
      'T01',
      '--pick',
      'a',
      '--pick-reason',
      'short, and what people try first',
    ],
    ...['--why', 'Scripts will depend on the name. `--format` leaves room for more formats later.'],
  );
  await item(
    'Quote commas in CSV notes',
    'A note with a comma stays one field',
    '--owner',
    'builder',
  );
  await agent.rooms(
    ...(['ask', 'Sort the JSON by date?', '-o', 'Oldest first', '-o', 'As stored'] as const),
    ...[
      '--default',
      'a',
      '--due',
      '45m',
      '--why',
      'Easy to change later, so it goes ahead unless you stop it.',
    ],
  );
  await agent.rooms('set', 'NOW', 'phase=building; the name of the flag is with the owner');
}

async function writeJson(agent: Agent, room: Room): Promise<void> {
  const flag = flagIn(room);
  const isSorted = choiceOn(room, 'D02') !== 'b';
  await agent.say(
    `The owner chose ${flag} on D01. Orders go ${isSorted ? 'oldest first' : 'as stored'}.`,
  );
  await note(agent, `adding ${flag}`);
  const sorting = isSorted
    ? 'if (asJson) orders.sort((a, b) => a.date.localeCompare(b.date));\n'
    : '';
  await agent.write(
    'export.js',
    `const orders = require('./orders.json');
const { row } = require('./csv.js');

const asJson = process.argv.slice(2).join(' ') === '${flag}';
${sorting}for (const order of orders) console.log(asJson ? JSON.stringify(order) : row(order));\n`,
  );
  await agent.run('node', 'export.js', ...flag.split(' '));
  await agent.say('That prints one order a line.');
  const report = {
    done: `${flag} prints JSON lines`,
    unverified: 'exports of a million orders',
    next: 'T02',
  };
  await handIn(agent, `Add ${flag} to the export`, report);
}

async function document(agent: Agent, room: Room): Promise<void> {
  const command = ['export.js', ...flagIn(room).split(' ')];
  await agent.say('Real output makes the best example, but running this needs permission.');
  const isAllowed = await agent.mayRun('node', ...command);
  const output = isAllowed ? (await agent.run('node', ...command)).stdout : '';
  await agent.say(
    isAllowed ? 'Allowed, so the example is real.' : 'Denied, so it goes without output.',
  );
  const example = `\`\`\`\n$ node ${command.join(' ')}\n${output}\`\`\`\n`;
  await agent.write('README.md', `${FILES['README.md']}\nFor scripts:\n\n${example}`);
  const unverified = isAllowed ? 'none' : 'the example was not run';
  await handIn(agent, 'Document the JSON export', {
    done: 'the README shows the flag',
    unverified,
  });
}

async function quoteCommas(agent: Agent): Promise<void> {
  await agent.say('This item waits for nobody. First, the fault:');
  await agent.run('node', 'export.js');
  await note(agent, 'reproduced: the first note splits into two fields');
  await agent.say('A field with a comma needs quotes.');
  await agent.write(
    'csv.js',
    `const field = (value) => (/[",]/.test(value) ? \`"\${value.replaceAll('"', '""')}"\` : value);

exports.row = (order) => Object.values(order).map(field).join(',');\n`,
  );
  await agent.run('node', 'export.js');
  await agent.say('Three fields in each row now.');
  await handIn(agent, 'Quote commas in CSV fields', {
    done: 'commas are quoted',
    next: 'none (stands alone)',
  });
}

type Feature = {
  room: string;
  title: string;
  goal: string;
  repo: string;
  files: Record<string, string>;
  /** The lead's first turn. */
  plan(agent: Agent): Promise<void>;
  workers: Record<string, (agent: Agent, room: Room) => Promise<void>>;
  outcome(room: Room): string;
};

export const FEATURE: Feature = {
  room: 'export',
  title: 'JSON export for the shop',
  goal: 'Let a script read the order export without parsing CSV.',
  repo: 'shop',
  files: FILES,
  plan,
  workers: { t01: writeJson, t02: document, t03: quoteCommas },
  outcome: (room) => `${flagIn(room)} is on main`,
};
