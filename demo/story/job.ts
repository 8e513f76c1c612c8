// A small job with no lead. Its first try has a slip, for the owner to comment on.
import type { Room } from '../../src/room/room.ts';
import type { Agent } from '../agent/agent.ts';
import { handIn } from './worker.ts';

const post = (label: string) => `const WORDS_A_MINUTE = 200;

function readingTime(text) {
  const minutes = Math.ceil(text.split(/\\s+/).length / WORDS_A_MINUTE);
  return ${label};
}

exports.heading = (post) => \`\${post.title} (\${readingTime(post.text)})\`;\n`;

export const JOB: { text: string; repo: string; files: Record<string, string> } = {
  text: 'Show reading time on posts',
  repo: 'blog',
  files: {
    'post.js': 'exports.heading = (post) => post.title;\n',
    'try.js': "console.log(require('./post.js').heading({ title: 'Hello', text: 'Short.' }));\n",
    '.rooms/team.yaml': 'repo:\n  gate: node try.js\n',
  },
};

export const isTheJob = (room: Room): boolean => room.title === JOB.text;

export const wasSentBack = (room: Room): boolean =>
  room.cards.some(({ type, status }) => type === 'land' && status === 'final');

export async function workOnJob(agent: Agent, room: Room): Promise<void> {
  if (wasSentBack(room)) return rework(agent);
  await agent.say('At 200 words a minute, rounded up.');
  await agent.write('post.js', post("minutes + ' minutes'"));
  await agent.run('node', 'try.js');
  await handIn(agent, 'Show reading time', { done: 'a heading reads "Hello (1 minutes)"' });
}

async function rework(agent: Agent): Promise<void> {
  await agent.say('A real worker would do what your review says. My script fixes "1 minutes".');
  await agent.write('post.js', post("minutes === 1 ? '1 minute' : minutes + ' minutes'"));
  await agent.run('node', 'try.js');
  await handIn(agent, 'Say "1 minute"', { done: 'a heading reads "Hello (1 minute)"' });
}
