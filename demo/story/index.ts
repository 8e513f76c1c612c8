import { itemIn } from '../../src/room/room.ts';
import type { Agent, Script } from '../agent/agent.ts';
import { FEATURE } from './feature.ts';
import { isTheJob, workOnJob } from './job.ts';
import { keepMoving, wrapUp } from './lead.ts';
import { handIn } from './worker.ts';

/** Plays whichever part this agent was started for, also in a room that the viewer made. */
export const playPart: Script = async (agent, heard) => {
  const story = agent.room === FEATURE.room ? FEATURE : undefined;
  const { room } = await agent.look();
  const state = itemIn(room, agent.member.toUpperCase())?.state;
  if (agent.member === 'lead') {
    if (room.cards.length === 0) await (story?.plan ?? admitScript)(agent);
    await keepMoving(agent, heard);
    if (story) await wrapUp(agent, story.outcome(room));
  } else if (state === 'todo' || state === 'doing') {
    const work = isTheJob(room) ? workOnJob : story?.workers[agent.member];
    await (work ?? leaveNote)(agent, room);
  } else await agent.say('Noted. My part is done.');
};

async function admitScript(agent: Agent): Promise<void> {
  await agent.say('A real lead would now write the brief and plan the work. I am a script.');
  const why = 'With Claude Code installed, run `rooms` in your own repo and press N.';
  await agent.rooms('ask', 'You know that this lead is only a script', '--premise', '--why', why);
}

async function leaveNote(agent: Agent): Promise<void> {
  await agent.say('This item is not in my script, so I will commit a note in its place.');
  await agent.write(`${agent.member}.md`, 'A scripted worker was here.\n');
  await handIn(agent, 'Leave a note', { done: 'a note, as this worker is a script' });
}
