import { rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { withLock } from '../../base/locks.ts';
import { listed, shownName } from '../../base/text.ts';
import type { Context } from '../../change/context.ts';
import { commitHome, notInHistory } from '../../change/home-repo.ts';
import { noteChange, requestSweep } from '../../change/sweep-request.ts';
import { forgetRoom } from '../../launch/forget-room.ts';
import { stopSession } from '../../launch/stop.ts';
import { type Pruned, pruneWhole } from '../../merging/prune.ts';
import type { Home } from '../../record/home.ts';
import { loadRoom } from '../../room/load.ts';
import { pullRequestsOf } from '../../room/pull-request.ts';
import { type Room, unreadableObjection } from '../../room/room.ts';
import { labelOf, listMembers } from '../../sessions/member.ts';
import { isAdopted } from '../../sessions/observe.ts';
import { recoverMembers } from '../../sessions/recover.ts';
import { missingRepoNotices } from '../../snapshot/missing-repos.ts';
import { locks } from '../../state/locks.ts';
import { defineAction } from '../action.ts';
import { flag, roomName } from '../inputs.ts';

export type Deleted = { room: string; removed: Pruned[] };

/** The record goes after all that it describes, so a call that was killed can be made again. */
export const deleteRoom = defineAction({
  verb: 'delete',
  summary: 'Remove a room that was made by mistake, and free its name',
  input: z.object({ room: roomName, discard: flag }),
  run: (context, { room: name, discard }): Promise<Deleted> =>
    // The sweeper must not carry a job on meanwhile.
    withLock(locks.newRoom(context.home, name), () =>
      withLock(locks.job(context.home, name), async () => {
        const { home } = context;
        const room = await loadRoom(home, name);
        requireDeletable(home, room);
        if (!discard) requireReposInPlace(home, room);
        requireNoWork(name, await pruneWhole(context, room, { discard }));
        await saveRecord(home, name);
        await stopEveryone(context, name);
        // An agent may have written until it was stopped.
        requireNoWork(name, await pruneWhole(context, room, { discard }));
        const removed = await pruneWhole(context, room, { discard, yes: true });
        requireNoWork(name, removed);
        await saveRecord(home, name);
        await withLock(locks.room(home, name), () => removeRecord(home, name));
        await forgetRoom(context, name, []);
        noteChange(home);
        requestSweep(context);
        return { room: name, removed };
      }),
    ),
});

function requireDeletable(home: Home, room: Room): void {
  const unreadable = unreadableObjection(room, 'BRIEF');
  if (unreadable) refuse(`Cannot tell what work ${room.name} has. ${unreadable}`);
  if (!home.storageBackend.remove) {
    refuse(`This storage backend cannot remove files. Close ${room.name} instead.`);
  }
  const pull = pullRequestsOf(room).find(({ state }) => state === 'open');
  if (pull) refuse(`${room.name} has an open pull request, ${pull.url}. Merge or close it first.`);
}

function requireReposInPlace(home: Home, room: Room): void {
  const [missing] = missingRepoNotices(home, room);
  if (missing) refuse(`${missing} It may hold work that has not landed; --discard deletes anyway.`);
}

function requireNoWork(room: string, leftovers: Pruned[]): void {
  const kept = leftovers.filter((leftover) => leftover.kept);
  if (kept.length === 0) return;
  const reasons = kept.map(({ branch, member, kept }) => `${branch ?? member} (${kept})`);
  const fix = kept.some(({ inUse }) => inUse)
    ? 'Deal with that first.'
    : 'Land it, or add --discard, which keeps it under refs/rooms/backup/.';
  refuse(`Deleting ${room} would lose work: ${listed(reasons)}. ${fix}`);
}

async function saveRecord(home: Home, room: string): Promise<void> {
  await commitHome(home);
  const files = (await notInHistory(home, room)).map(shownName);
  if (files.length === 0) return;
  refuse(
    `Deleting ${room} would lose ${listed(files)}, which the record's history leaves out. Move or remove that first.`,
  );
}

/** A conversation that rooms did not start keeps running, outside any room. */
async function stopEveryone(context: Context, room: string): Promise<void> {
  await recoverMembers(context.home);
  for (const member of listMembers(context.home, room).filter((each) => !isAdopted(each))) {
    const { state } = await stopSession(context, member, { intent: 'stopped', force: true });
    if (state === 'not_open' || member.intent !== 'run') continue;
    refuse(`${labelOf(member)} may still run, and cannot be reached. Try again when it answers.`);
  }
}

async function removeRecord(home: Home, room: string): Promise<void> {
  // The log is on the local disk whatever the backend.
  if (home.backendModule) await removeStored(home, room);
  rmSync(join(home.root, room), { recursive: true, force: true, maxRetries: 5 });
}

async function removeStored(home: Home, folder: string): Promise<void> {
  const { files, folders } = await home.storageBackend.list(folder);
  for (const inner of folders) await removeStored(home, `${folder}/${inner}`);
  for (const file of files) await home.storageBackend.remove?.(`${folder}/${file}`);
}
