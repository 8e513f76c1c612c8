import type { Room } from '../../src/room/room.ts';
import type { Agent } from '../agent/agent.ts';

/** One room of the demo: its repo, and what its lead and its workers do. */
export type Story = {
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
