// Ending a pane only hangs up on its program. This finds and ends what that would leave behind.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Target } from './target.ts';

/** Prints `pid ppid state` for every process, then `marked pid` for those whose environment has $1. */
export const LIST_PROCESSES = `
if [ -r /proc/self/stat ]; then
  cat /proc/[0-9]*/stat 2>/dev/null | sed -n 's/^\\([0-9]*\\) (.*) \\(.\\) \\([0-9]*\\) .*/\\1 \\3 \\2/p'
  grep -lsF -e "$1" /proc/[0-9]*/environ | sed 's|/proc/\\([0-9]*\\)/environ|marked \\1|'
else
  ps -A -o pid= -o ppid= -o state=
  ps -A -E -ww -o pid= -o command= | grep -F -e " $1" | grep -vF 'grep -F' | awk '{print "marked", $1}'
fi`;

type Table = { parents: Map<number, number>; marked: number[] };

async function processTable(target: Target, marker: string): Promise<Table> {
  // The script goes in on stdin, so that the shell that runs it does not show the marker.
  const input = `set -- '${marker}'\n${LIST_PROCESSES}\n`;
  const table: Table = { parents: new Map(), marked: [] };
  for (const line of (await target.run(['/bin/sh'], { input })).stdout.split('\n')) {
    const [first, second, state] = line.trim().split(/\s+/);
    if (first === 'marked') table.marked.push(Number(second));
    else if (state && !state.startsWith('Z')) table.parents.set(Number(first), Number(second));
  }
  return table;
}

/**
 * A process, its descendants, and the orphans that still carry `marker` (`NAME=value`, with no
 * quotes) in their environment.
 */
export async function familyOf(
  target: Target,
  root: number | undefined,
  marker: string,
): Promise<number[]> {
  const { parents, marked } = await processTable(target, marker);
  const family = new Set(root ? [root, ...marked] : marked);
  for (const member of family) {
    for (const [pid, parent] of parents) if (parent === member) family.add(pid);
  }
  return [...family].filter((pid) => pid > 1 && parents.has(pid));
}

const GRACE_MS = 2000;

/** Asks the processes to end, and kills those that have not after a moment. */
export async function endProcesses(target: Target, pids: number[], marker: string): Promise<void> {
  const signal = (name: string, targets: number[]) =>
    target.run(['/bin/sh', '-c', `kill -s ${name} "$@"`, 'sh', ...targets.map(String)]);
  let left = pids;
  if (left.length > 0) await signal('TERM', left);
  for (const deadline = Date.now() + GRACE_MS; left.length > 0 && Date.now() < deadline; ) {
    await sleep(80);
    const { parents } = await processTable(target, marker);
    left = left.filter((pid) => parents.has(pid));
  }
  if (left.length > 0) await signal('KILL', left);
}
