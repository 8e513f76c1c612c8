import { printable } from '../../../src/base/text.ts';
import type { Context } from '../../../src/change/context.ts';
import type { MergeOutcome } from '../../../src/merging/outcome.ts';
import type { Report } from '../../cli/command.ts';

/** Each failure is a line on stderr, like any refusal. A red gate's output is a result. */
export function reportOutcomes(context: Context, outcomes: MergeOutcome[]): Report {
  const failures = outcomes.filter(({ ok }) => !ok);
  for (const { summary } of failures) context.progress(`rooms: ${summary}`);
  const lines = outcomes.flatMap(({ ok, summary, gate }) => (ok ? summary : gate?.output || []));
  return {
    text: printable(lines.join('\n')),
    json: outcomes,
    exitCode: failures.length > 0 ? 1 : 0,
  };
}
