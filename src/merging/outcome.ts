// How a merge, a revert or a sync went, as every front end shows it.

import { explain, RoomsError } from '../base/errors.ts';
import { listed } from '../base/text.ts';
import type { GateResult } from '../workspace/gate.ts';
import { mergeName } from '../workspace/integration.ts';
import type { Attempt, Synced } from '../workspace/merge.ts';

export type MergeOutcome = {
  ok: boolean;
  /** `refused` when nothing was tried. */
  outcome: Attempt['outcome'] | 'refused';
  /** One line. */
  summary: string;
  /** The item, for a merge or a revert. */
  id?: string;
  gate?: GateResult;
  /** The files that conflict. */
  files?: string[];
  /** The branch that the work failed to merge with, when that is not the base. */
  against?: string;
  /** The gate fails without this work too, so nothing was sent back. */
  redBase?: boolean;
};

/** For `.catch`, where a refusal is one more outcome. */
export function asRefused(error: unknown): MergeOutcome {
  if (!(error instanceof RoomsError)) throw error;
  return { ok: false, outcome: 'refused', summary: explain(error) };
}

type Failure = Extract<Attempt, { outcome: 'conflict' | 'failed' }>;

export function isFailure(attempt: Attempt): attempt is Failure {
  return attempt.outcome === 'conflict' || attempt.outcome === 'failed';
}

export function causeOf(failure: Failure): string {
  if (failure.outcome === 'failed') return failure.gate.summary;
  return `There is a conflict in ${listed(failure.files, 'and', 20)}.`;
}

export function outcomeOf(attempt: Attempt, summary: string, id?: string): MergeOutcome {
  const gate = 'gate' in attempt ? attempt.gate : undefined;
  const files = 'files' in attempt ? attempt.files : undefined;
  const checked = attempt.outcome === 'passed' ? ` ${attempt.gate.summary}` : '';
  const { outcome } = attempt;
  return { ok: !isFailure(attempt), outcome, summary: summary + checked, id, gate, files };
}

/** What a worker can do about a failed merge of `branch` with its own. */
export function adviceFor({ gate }: Pick<MergeOutcome, 'gate'>, branch: string): string {
  const merge = `Run \`git merge ${branch}\` in your worktree`;
  if (!gate) return `${merge}, and resolve the conflict.`;
  return `${merge} to see the same code. The output ended:\n\n${gate.output || '(nothing)'}`;
}

export function syncOutcome({ base, integration, attempt }: Synced): MergeOutcome {
  if (isFailure(attempt)) {
    const fix = `Add an item whose worker merges ${mergeName(base)} and puts that right.`;
    const cause = `${integration.name} does not work with ${mergeName(base)}. ${causeOf(attempt)}`;
    return outcomeOf(attempt, `${cause} ${fix}`);
  }
  const verb = attempt.outcome === 'passed' ? 'now has' : 'already has';
  return outcomeOf(attempt, `${integration.name} ${verb} all of ${mergeName(base)}.`);
}
