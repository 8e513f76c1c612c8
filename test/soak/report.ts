// What a soak says of itself, and what it keeps for whoever has to look into a failure.
import { join } from 'node:path';
import type { Owner } from './owner/owner.ts';
import { processesOf, tmux, type World } from './world.ts';

export function summaryOf({ journal }: World): string {
  const kinds = (entries: { kind: string }[]) => tally(entries.map(({ kind }) => kind));
  const acknowledged = journal.read('write', 'message', 'commit', 'answer');
  const named = acknowledged.map((it) => (it.is === 'answer' ? `answer by ${it.via}` : it.is));
  return [
    `Agents started: ${journal.read('start').length}`,
    `Faults: ${kinds(journal.read('fault'))}`,
    `Acknowledged: ${tally(named)}`,
    `Remedies taken: ${kinds(journal.read('remedy'))}`,
  ].join('\n');
}

function tally(names: string[]): string {
  const countOf = (name: string) => names.filter((other) => other === name).length;
  const counts = [...new Set(names)].sort().map((name) => `${name} ×${countOf(name)}`);
  return counts.join(', ') || 'none';
}

/** Screens and processes do not outlast the run, so they are written down before it ends. */
export async function keepEvidence(world: World, owner: Owner): Promise<void> {
  const { box } = world;
  const parts = {
    status: (await box.run(['status'])).stdout,
    sessions: (await box.run(['ls'])).stdout,
    processes: (await processesOf(world))
      .map(({ pid, command }) => `${pid} ${command.slice(0, 200)}`)
      .join('\n'),
    dashboard: owner.dashboard.screen,
  };
  const sections = Object.entries(parts);
  const panes = await tmux(world, 'list-panes', '-a', '-F', '#{pane_id} #{session_name}');
  for (const pane of panes.split('\n').filter(Boolean)) {
    sections.push([
      pane,
      await tmux(world, 'capture-pane', '-p', '-t', pane.split(' ')[0] as string),
    ]);
  }
  const text = sections.map(([title, body]) => `=== ${title}\n${body.trimEnd()}\n`).join('\n');
  box.write(join(box.root, 'last-look.txt'), text);
}
