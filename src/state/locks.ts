// Every lock, outermost first. While you hold one, wait only for those below it.
// Room names hold no dots, so the file names cannot collide. Lock files are never deleted.
import { join } from 'node:path';
import type { Paths } from '../base/paths.ts';
import { fillPattern, type Keys } from './pattern.ts';

function lock<Pattern extends string>(pattern: Pattern) {
  return (paths: Paths, ...keys: Keys<Pattern>): string =>
    join(paths.state, 'locks', `${fillPattern(pattern, keys)}.lock`);
}

/** Each gives the path to pass to `withLock`, `tryLock` or `isLocked`. */
export const locks = {
  /** Held by a page server for as long as it runs. */
  page: lock('page.{address}'),
  /** Held by the one sweeper for as long as it runs. */
  sweeper: lock('sweeper'),
  /** Answering a card, with all that the answer sets off. */
  answer: lock('answer.{room}.{card}'),
  /** Choosing a job's name, until its room is made. */
  jobName: lock('job-name'),
  /** Making a room, which first clears away what an earlier room of that name left. */
  newRoom: lock('new.{room}'),
  /** Moving a `rooms do` job on to its next step. */
  job: lock('job.{room}'),
  /** Moving a repo's base, with the gate before it, so that landings take turns. */
  landing: lock('landing.{repo}'),
  /** The room's merge queue, its integration branch and its trial worktree. */
  merge: lock('merge.{room}'),
  /** Held while the owner has a shell or another program in their checkout of a land card. */
  inLandCheckout: lock('in-checkout.{room}.{name}'),
  /** Making that checkout, and setting it up. */
  landCheckout: lock('checkout.{room}.{name}'),
  /** Looking for a land card that a job conflicts with, until its own is open. */
  rivals: lock('rivals'),
  /** A whole start or stop, so that a member never runs twice. */
  launch: lock('launch.{room}.{member}'),
  /** Held by the one hook that waits to wake an idle member. */
  waker: lock('waker.{room}.{member}'),
  /** One run of the gate. Its progress file counts only while this is held. */
  gate: lock('gate.{room}.{run}'),
  /** A member's worktree on a target, and its mirror here. */
  mirror: lock('away.{room}.{member}'),
  /** Making members again of agents that outlived the state folder. */
  recovery: lock('recovery'),
  /** One fetch of a repo's base. */
  fetch: lock('fetch.{hash}'),
  /** A repo's worktrees and config. It is in the repo's git folder, since homes may share a repo. */
  repo: (gitFolder: string): string => join(gitFolder, 'rooms-lock'),
  /** The home's own git repo. */
  homeRepo: lock('home-repo'),
  /** Which rooms exist, and which repos they hold. */
  home: lock('home'),
  /** Taking one of the home's slots for workers. */
  slots: lock('slots'),
  /** A member's cursor and bells. */
  mailbox: lock('mailbox.{room}.{member}'),
  /** A room's records, log and journal. Start no subprocess under it. */
  room: lock('room.{room}'),
  /** A member's file. */
  session: lock('session.{room}.{member}'),
  /** A room's permission prompts and their counter. */
  prompts: lock('prompts.{room}'),
  /** A room's spend. */
  spend: lock('spend.{room}'),
  /** The invitations, and this home's name on the broker. */
  invitations: lock('invitations'),
  /** What the owner has been notified of. */
  notify: lock('notify'),
  /** The yeses that wait to land. */
  approvals: lock('approvals'),
  /** Which worktree has which block of ports. */
  ports: lock('ports'),
  /** The queue of `rooms exclusive`, while a ticket is taken or looked at. */
  exclusive: lock('exclusive'),
};
