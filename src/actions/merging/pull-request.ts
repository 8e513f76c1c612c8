import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { oneLine, printable, shorten } from '../../base/text.ts';
import { changeRoom } from '../../change/change.ts';
import { isBranchName } from '../../github/branches.ts';
import { STANDING_PUSHES, setStandingPushes, standingPushesLeft } from '../../github/choices.ts';
import { draftOf, MAX_PULL_TITLE, type PullRequestDraft } from '../../github/draft.ts';
import { type Card, isUndecided } from '../../room/card.ts';
import { loadRoom } from '../../room/load.ts';
import {
  cardsWithOpenPullRequest,
  describePullRequest,
  offersPullRequest,
  type PullRequest,
  pullRequestsOf,
} from '../../room/pull-request.ts';
import type { Room } from '../../room/room.ts';
import { pullRequestsFile, type SeenPullRequest } from '../../state/files/github.ts';
import { defineAction } from '../action.ts';
import { flag, hasWords, note, recordId, roomName } from '../inputs.ts';

export type RoomPullRequests = {
  /** What each open land card would open. */
  proposed: (PullRequestDraft & { card: string })[];
  opened: (PullRequest & {
    summary: string;
    /** How many more fixes are pushed without a card. */
    standing_pushes: number;
    /** Comments by people without write access. Only the owner is given them. */
    outside?: SeenPullRequest['outside'];
  })[];
};

export const showPullRequests = defineAction({
  verb: 'pr',
  summary: "Show a room's pull request, or edit it before it is opened",
  input: z.object({ room: roomName }),
  async run({ home, actor }, { room: name }): Promise<RoomPullRequests> {
    const room = await loadRoom(home, name);
    const seen = pullRequestsFile(home, name).read()?.open ?? [];
    const proposed = offeringCards(room).map(async (card) => ({
      card: card.id,
      ...(await draftOf(room, card, card.doc.field('repo'))),
    }));
    const statuses = seen.map(({ status }) => status);
    const opened = pullRequestsOf(room, statuses).map((pull) => {
      const card = room.cards.find(({ id }) => id === pull.card);
      const outside = seen.find(({ status }) => status.url === pull.url)?.outside ?? [];
      return {
        ...pull,
        summary: describePullRequest(pull),
        standing_pushes: card ? standingPushesLeft(home, card) : 0,
        outside: actor.kind === 'owner' ? outside : undefined,
      };
    });
    return { proposed: await Promise.all(proposed), opened };
  },
});

function offeringCards(room: Room): Card[] {
  return room.cards.filter((card) => isUndecided(card) && offersPullRequest(card));
}

export const editPullRequest = defineAction({
  verb: 'pr --edit',
  summary: 'Edit the pull request that a land card would open',
  input: z.object({
    room: roomName,
    /** Needed when the room has several such cards. */
    id: z.optional(recordId),
    branch: z.optional(z.string().check(z.maxLength(200))),
    title: z.optional(z.string().check(z.maxLength(MAX_PULL_TITLE), hasWords)),
    /** Empty: rooms' own again. */
    body: note,
    draft: flag,
  }),
  async run(context, { room: name, id, branch, title, body, draft }): Promise<{ id: string }> {
    const card = cardToEdit(await loadRoom(context.home, name), id);
    if (branch !== undefined) await requireBranchName(card, branch);
    const fields = {
      pr_branch: branch,
      pr_title: title && oneLine(title),
      pr_body: body && printable(body).trim(),
      ...(draft !== undefined && { pr_draft: draft ? 'yes' : 'no' }),
    };
    return changeRoom(context, name, async (change) => {
      const current = cardToEdit(await change.room(), card.id);
      for (const [key, value] of Object.entries(fields)) {
        if (value !== undefined) current.doc.setField(key, value);
      }
      change.save(current);
      return { id: current.id };
    });
  },
});

function cardToEdit(room: Room, id: string | undefined): Card {
  const [card, ...others] = offeringCards(room).filter((each) => !id || each.id === id);
  if (others.length > 0)
    refuse(`${room.name} has several land cards. Name one with --card.`, 'usage');
  if (card) return card;
  const url = cardsWithOpenPullRequest(room).at(-1)?.doc.field('pr_url');
  if (url) refuse(`The pull request is open already. Edit it at ${url}`);
  return refuse(
    `No open land card${id ? ` ${id}` : ''} offers a pull request. \`rooms land ${room.name}\` raises one where there are gh and a GitHub remote.`,
  );
}

async function requireBranchName({ doc }: Card, branch: string): Promise<void> {
  if (branch === doc.field('base')) refuse(`${branch} is the base branch. Choose another name.`);
  if (await isBranchName(doc.field('repo'), branch)) return;
  refuse(`"${shorten(branch, 60)}" cannot name a branch. Try one like fix/footer-typo.`, 'usage');
}

export const setStandingYes = defineAction({
  verb: 'pr --edit',
  summary: 'Have fixes pushed to the open pull request without a card, or be asked again',
  input: z.object({ room: roomName, standing: z.boolean() }),
  async run({ home }, { room, standing }): Promise<void> {
    const cards = cardsWithOpenPullRequest(await loadRoom(home, room));
    if (cards.length === 0)
      refuse(`${room} has no open pull request. Open one from its land card.`);
    for (const card of cards) setStandingPushes(home, card, standing ? STANDING_PUSHES : 0);
  },
});
