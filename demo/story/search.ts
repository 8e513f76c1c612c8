// A second room, so that the inbox has more than one to rank: a premise decides the design.
import type { Room } from '../../src/room/room.ts';
import type { Agent } from '../agent/agent.ts';
import { choiceOn } from './lead.ts';
import type { Story } from './story.ts';
import { handIn, note } from './worker.ts';

const mayLag = (room: Room) => choiceOn(room, 'P01') === 'a';

async function plan(agent: Agent): Promise<void> {
  await agent.say('An index would do it. I am assuming something, so I will check it first.');
  const item = ['--acc', 'No search scans the catalog', '--in', 'search.js', '--cap', '2'];
  await agent.rooms('add', 'Index the catalog by word', ...item, '--owner', 'builder');
  await agent.rooms(
    ...(['ask', 'Search results may be up to a day old', '--premise', '--blocks', 'T01'] as const),
    ...['--why', 'If so, one rebuild a night is enough. If not, every change updates the index.'],
  );
}

async function buildIndex(agent: Agent, room: Room): Promise<void> {
  const design = mayLag(room) ? 'rebuilt every night' : 'updated on every change';
  await agent.say(
    `The owner said ${mayLag(room) ? 'yes' : 'no'} on P01, so the index is ${design}.`,
  );
  await note(agent, `the index is ${design}`);
  const refresh = mayLag(room)
    ? 'exports.nightly = (products) => products.forEach(add);'
    : 'exports.onChange = add;';
  await agent.write(
    'search.js',
    `const index = new Map();

function add(product) {
  for (const word of product.split(' ')) index.set(word, [...(index.get(word) ?? []), product]);
}

${refresh}
exports.search = (word) => index.get(word) ?? [];\n`,
  );
  await agent.run('node', '--check', 'search.js');
  const report = { done: `an index by word, ${design}`, unverified: 'speed on the full catalog' };
  await handIn(agent, 'Index the catalog by word', report);
}

export const searchStory: Story = {
  room: 'search',
  title: 'Faster catalog search',
  goal: 'Answer a catalog search in under 100 ms.',
  repo: 'catalog',
  files: {
    'search.js':
      'exports.search = (word, products) => products.filter((name) => name.includes(word));\n',
    '.rooms/team.yaml': 'repo:\n  gate: node --check search.js\n',
  },
  plan,
  workers: { t01: buildIndex },
  outcome: (room) => `the ${mayLag(room) ? 'nightly' : 'live'} index is on main`,
};
