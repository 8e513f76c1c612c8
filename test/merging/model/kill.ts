// A kill for a command that runs in this process: from one git call on, nothing else that it does
// reaches git or the disk. Its locks are released, as the kernel would release them.
import childProcess from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const WRITES = ['writeFileSync', 'appendFileSync', 'renameSync', 'rmSync'] as const;

/** Runs `work`, which dies once it has started its `last`th git call. Says whether it got that far. */
export async function killedAt(last: number, work: () => Promise<unknown>): Promise<boolean> {
  const { spawn } = childProcess;
  const writes = Object.fromEntries(WRITES.map((name) => [name, fs[name]]));
  const exits: Promise<unknown>[] = [];
  const dead = () => {
    throw new Error('The process is dead.');
  };
  const mortalSpawn = (program: string, args: string[], options: childProcess.SpawnOptions) => {
    const child = spawn(exits.length < last ? program : 'false', args, options);
    exits.push(once(child, 'close'));
    if (exits.length === last) {
      for (const name of WRITES) Object.assign(fs, { [name]: dead });
      syncBuiltinESMExports();
    }
    return child;
  };
  Object.assign(childProcess, { spawn: mortalSpawn });
  syncBuiltinESMExports();
  try {
    await work();
  } catch (error) {
    if (exits.length < last) throw error;
  } finally {
    // Calls that ran side by side may each start more.
    for (const exit of exits) await exit.then(() => new Promise(setImmediate));
    Object.assign(childProcess, { spawn });
    Object.assign(fs, writes);
    syncBuiltinESMExports();
  }
  return exits.length >= last;
}
