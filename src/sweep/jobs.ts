import { MINUTE } from '../base/time.ts';
import { advanceJob } from '../merging/job.ts';
import { isJob } from '../merging/job-questions.ts';
import type { Duty } from './duty.ts';

/** Takes the rooms that `rooms do` made to their end. */
export function jobsDuty(): Duty {
  // A step that failed may have run a bootstrap, so it is not tried again at every pass.
  const failures = new Map<string, { error: unknown; until: number }>();
  return {
    name: 'finishing a small job',
    async run({ context, snapshot }) {
      const jobs = snapshot.rooms.filter(({ room }) => isJob(room)).map(({ room }) => room.name);
      const advance = async (name: string) => {
        if (Date.now() < (failures.get(name)?.until ?? 0)) return;
        failures.delete(name);
        await advanceJob(context, name).catch((error) => {
          failures.set(name, { error, until: Date.now() + MINUTE });
        });
      };
      await Promise.all(jobs.map(advance));
      const [failure] = jobs.flatMap((name) => failures.get(name) ?? []);
      if (failure) throw failure.error;
      return undefined;
    },
  };
}
