// Pausing, closing and reopening a room.

import * as z from 'zod/mini';
import { noneIfRefused, refuse, refuseOn } from '../../base/errors.ts';
import { withLock } from '../../base/locks.ts';
import { listed } from '../../base/text.ts';
import { stamp } from '../../base/time.ts';
import { extendWait } from '../../cards/defaults.ts';
import { briefOf, markClosed } from '../../change/brief.ts';
import { type Change, changeRoom } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import { reportResume } from '../../change/overrides.ts';
import { interruptRoom } from '../../launch/interrupt.ts';
import { dismissRoom } from '../../launch/stop.ts';
import { markReopened } from '../../merging/job-reopened.ts';
import { callOffIfClosed } from '../../merging/standing-yes.ts';
import { doneButUnmerged, reportUnasked } from '../../merging/whereabouts.ts';
import { BESIDE_HINT, reposIn, requireFreeRepos } from '../../project/own-room.ts';
import type { Brief } from '../../room/brief.ts';
import { isOpen } from '../../room/item.ts';
import { closedObjection } from '../../room/item-rules.ts';
import { asKind, loadRecord, loadRoom } from '../../room/load.ts';
import { hasOpenPullRequest } from '../../room/pull-request.ts';
import type { Room } from '../../room/room.ts';
import { missingRepoNotices } from '../../snapshot/missing-repos.ts';
import { locks } from '../../state/locks.ts';
import { hasUnlandedWork } from '../../workspace/integration.ts';
import { defineAction } from '../action.ts';
import { flag, roomName, title } from '../inputs.ts';

/** `changed` is false when the room was that way already. */
type Switched = { room: string; changed: boolean };

export const pauseRoom = defineAction({
  verb: 'pause',
  summary: 'Start nothing new in a room, and have its lead wind down',
  input: z.object({ room: roomName, now: flag }),
  async run(context, { room, now }): Promise<Switched> {
    const changed = await changeRoom(context, room, async (change) => {
      refuseOn(closedObjection(await change.room()));
      const brief = await briefOf(change);
      if (brief.paused) return false;
      brief.doc.setField('paused', stamp(change.at));
      change.save(brief);
      const text = 'The room is paused. Start nothing new, note where things stand, and stop.';
      change.announce({ to: 'lead', kind: 'warning', text, event: 'paused' });
      return true;
    });
    if (now) await interruptRoom(context, { room });
    return { room, changed };
  },
});

export const resumeRoom = defineAction({
  verb: 'resume',
  summary: 'Carry on with a paused room',
  input: z.object({ room: roomName }),
  run: (context, { room }) =>
    changeRoom(context, room, async (change): Promise<Switched> => {
      refuseOn(closedObjection(await change.room()));
      const brief = await briefOf(change);
      if (brief.paused) await switchOn(change, brief, 'resumed');
      return { room, changed: brief.paused };
    }),
});

export const closeRoom = defineAction({
  verb: 'close',
  summary: 'Close a room and stop its sessions',
  input: z.object({ room: roomName, outcome: title, force: flag }),
  async run(context, { room, outcome, force }): Promise<Switched> {
    if (!force) await requireLanded(context, room);
    if (force) await reportUnaskedIfAble(context, room);
    else await requireMerged(context, room);
    await changeRoom(context, room, async (change) => {
      const whole = await change.room();
      if (whole.brief.closed)
        refuse(`${room} is closed already. \`rooms reopen ${room}\` opens it again.`);
      if (!force) refuseOn(openWorkObjection(whole));
      if (!force && context.actor.kind === 'lead' && hasOpenPullRequest(whole)) {
        refuse(`${room} closes by itself when its pull request is merged. End your turn.`);
      }
      await markClosed(change, outcome);
    });
    await callOffIfClosed(context, room);
    await dismissRoom(context, { room });
    return { room, changed: true };
  },
});

export const reopenRoom = defineAction({
  verb: 'reopen',
  summary: 'Open a closed room again',
  input: z.object({ room: roomName, beside: flag }),
  async run(context, { room, beside }): Promise<Switched> {
    // It may have been closed by hand, with no sweeper to notice.
    await callOffIfClosed(context, room);
    return withLock(locks.home(context.home), () =>
      changeRoom(context, room, async (change): Promise<Switched> => {
        const whole = await change.room();
        const brief = await briefOf(change);
        if (!brief.closed) return { room, changed: false };
        if (brief.leadless) markReopened(brief, whole);
        else if (!beside) await requireFreeRepos(context.home, brief.repos, room, BESIDE_HINT);
        brief.doc.setField('closed', '');
        await switchOn(change, brief, 'reopened');
        return { room, changed: true };
      }),
    );
  },
});

/** No default was applied while the room was inactive, so the owner gets more time for each. */
async function switchOn(change: Change, brief: Brief, event: 'resumed' | 'reopened') {
  if (brief.paused) brief.doc.setField('paused', '');
  if (brief.paused) reportResume(change);
  change.save(brief);
  for (const card of (await change.room()).cards) extendWait(change, card);
  const text = `The room is ${event}. Read \`rooms status ${change.name}\` and carry on.`;
  change.announce({ to: 'lead', kind: 'status', text, event, quiet: event === 'reopened' });
}

function openWorkObjection({ items, problems }: Room): string | undefined {
  const unreadable = problems.filter(({ file }) => file.startsWith('items/'));
  const open = [...items.filter(isOpen).map(({ id }) => id), ...unreadable.map(({ file }) => file)];
  if (open.length === 0) return undefined;
  return `Still open: ${listed(open)}. Finish or drop them, or close with --force.`;
}

async function requireLanded({ home }: Context, room: string): Promise<void> {
  const brief = asKind(await loadRecord(home, room, 'BRIEF'), 'brief');
  const [missing] = missingRepoNotices(home, await loadRoom(home, room));
  if (missing) refuse(`${missing} It may hold work that has not landed; --force closes anyway.`);
  for (const repo of reposIn(home, brief)) {
    if (!(await hasUnlandedWork({ repo, room, code: brief.code?.branch }))) continue;
    refuse(`Merged work has not landed. Run \`rooms land ${room}\`, or close with --force.`);
  }
}

async function requireMerged(context: Context, name: string): Promise<void> {
  const room = await loadRoom(context.home, name);
  if (room.brief.closed) return;
  await reportUnasked(context, room);
  const ids = await doneButUnmerged(context.home, room);
  if (ids.length === 0) return;
  refuse(
    `Done, with work that is not merged: ${listed(ids)}. Run \`rooms merge ${name} ${ids.join(' ')}\`, or close with --force.`,
  );
}

/** With --force a room closes whatever state its repos and team file are in. */
async function reportUnaskedIfAble(context: Context, name: string): Promise<void> {
  const room = await loadRoom(context.home, name);
  if (!room.brief.closed) await reportUnasked(context, room).catch(noneIfRefused);
}
