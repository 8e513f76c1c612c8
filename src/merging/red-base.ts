// A gate that fails without a change is no fault of that change. The lead is told once, or in a job
// the owner is asked, and the work waits as it is.
import { jsonHash } from '../base/hash.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { messagesAfter } from '../messages/log.ts';
import { MERGE_AGAIN } from '../room/item.ts';
import { hasNoLead } from '../room/next-steps.ts';
import type { Room } from '../room/room.ts';
import { sameFailureOn } from '../workspace/base-gate.ts';
import type { GateResult } from '../workspace/gate.ts';
import { baseOf, ensureIntegration } from '../workspace/integration.ts';
import type { Workspace } from '../workspace/layout.ts';
import type { Attempt } from '../workspace/merge.ts';
import { contains } from '../workspace/refs.ts';
import { inMergeQueue } from '../workspace/trial.ts';
import { waitForBase } from './job-red-base.ts';
import type { MergeOutcome } from './outcome.ts';

type RedBase = { branch: string; commit: string; gate: GateResult };

/** Looks at the integration branch, which items start from. The caller holds the merge queue. */
async function redBaseUnder(
  workspace: Workspace,
  failure: GateResult,
): Promise<RedBase | undefined> {
  const { name, tip } = await ensureIntegration(workspace);
  const gate = await sameFailureOn(workspace, tip, failure);
  if (!gate) return undefined;
  const base = await baseOf(workspace);
  const isBasesOwn = await contains(workspace.repo, base.tip, tip);
  return { branch: isBasesOwn ? base.name : name, commit: tip, gate };
}

/** The outcome of an item's failed merge, if the item is not the cause. */
export async function excuseMerge(
  context: Context,
  room: Room,
  { workspace, attempt, id }: { workspace: Workspace; attempt: Attempt; id: string },
): Promise<MergeOutcome | undefined> {
  const red = attempt.outcome === 'failed' && (await redBaseUnder(workspace, attempt.gate));
  if (!red) return undefined;
  await changeRoom(context, room.name, async (change) => {
    const item = await change.item(id);
    if (item.doc.field(MERGE_AGAIN)) item.doc.setField(MERGE_AGAIN, '');
    change.log(item, `not merged: the gate already fails on ${red.branch}`);
  });
  if (hasNoLead(room)) await waitForBase(context, room.name, { ...red, workspace, id });
  const isNews = await announceRedBase(context, room, red);
  const waits = `${id} is not merged, and not sent back.`;
  const summary = isNews
    ? `${waits} ${describeRedBase(red, room.name)}`
    : `${waits} The gate still fails on ${red.branch}: see \`rooms messages ${room.name}\`.`;
  return { ok: false, outcome: 'failed', summary, id, gate: attempt.gate, redBase: true };
}

/** The outcome of a landing that failed its gate, if the base alone fails too. */
export async function excuseLanding(
  context: Context,
  room: Room,
  { workspace, attempt }: { workspace: Workspace; attempt: Attempt },
): Promise<MergeOutcome | undefined> {
  if (attempt.outcome !== 'failed') return undefined;
  const { name, tip } = await baseOf(workspace);
  const gate = await sameFailureOn(workspace, tip, attempt.gate);
  if (!gate) return undefined;
  const red = { branch: name, commit: tip, gate };
  const last = room.items.findLast(({ merged }) => merged);
  if (last && hasNoLead(room)) {
    await waitForBase(context, room.name, { ...red, workspace, id: last.id });
  }
  await announceRedBase(context, room, red);
  return {
    ok: false,
    outcome: 'failed',
    summary: describeRedBase(red, room.name),
    gate,
    redBase: true,
  };
}

/** Whether a gate that failed at the end of an agent's turn also fails without its work. */
export async function excuseTurn(
  context: Context,
  room: Room,
  { workspace, gate }: { workspace: Workspace; gate: GateResult },
): Promise<boolean> {
  const red = await inMergeQueue(workspace, () => redBaseUnder(workspace, gate));
  if (red) await announceRedBase(context, room, red);
  return red !== undefined;
}

function describeRedBase({ branch, gate }: RedBase, room: string): string {
  return (
    `The gate already fails on ${branch}, without this work. ${gate.summary} Add an item that ` +
    `makes it pass and merge that first, or fix the base and run \`rooms sync ${room}\`. ` +
    'If the gate itself is wrong, correct it with `rooms setup --gate` or in the team file.'
  );
}

/** Once for each commit and way of failing. Gives false if it has been said before. */
function announceRedBase(context: Context, room: Room, red: RedBase): Promise<boolean> {
  const { commit, gate } = red;
  const key = `red-base-${jsonHash([commit, gate.summary])}`;
  return changeRoom(context, room.name, (change) => {
    const log = messagesAfter(context.home, room.name, 0);
    if (log.some((message) => message.key === key)) return false;
    const output = gate.output ? ` Its output ended:\n\n${gate.output}` : '';
    const text = describeRedBase(red, room.name) + output;
    change.announce({ to: 'lead', kind: 'warning', text, event: 'gate', key });
    return true;
  });
}
