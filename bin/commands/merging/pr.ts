import {
  editPullRequest,
  type RoomPullRequests,
  setStandingYes,
  showPullRequests,
} from '../../../src/actions/merging/pull-request.ts';
import { refuse } from '../../../src/base/errors.ts';
import { printable } from '../../../src/base/text.ts';
import { STANDING_PUSHES } from '../../../src/github/choices.ts';
import { describeAccess } from '../../../src/room/pull-request.ts';
import { defineCommand } from '../../cli/command.ts';
import { bold, cyan, dim } from '../../cli/style.ts';

export default defineCommand({
  summary: showPullRequests.summary,
  args: ['room'],
  flags: {
    branch: { value: 'name', help: 'the branch to push' },
    title: { value: 'text', help: 'its title' },
    body: { value: 'markdown', help: 'its description, in place of the summary and the template' },
    draft: { help: 'open it as a draft' },
    ready: { help: 'open it as ready for review' },
    card: { value: 'Dnn', help: 'the land card, when the room has several' },
    'standing-yes': { help: `push the next ${STANDING_PUSHES} fixes without asking` },
    ask: { help: 'end a standing yes' },
  },
  details: 'Your answer on the land card opens it. Only the owner edits it.',
  examples: ['rooms pr export', 'rooms pr export --branch json-export --draft'],
  async run(context, { room }, { branch, title, body, card, ...flags }) {
    const draft = either(flags, 'draft', 'ready');
    const standing = either(flags, 'standing-yes', 'ask');
    if ([branch, title, body, draft].some((value) => value !== undefined)) {
      await editPullRequest(context, { room, id: card, branch, title, body, draft });
    }
    if (standing !== undefined) await setStandingYes(context, { room, standing });
    const found = await showPullRequests(context, { room });
    const none = `${room} has no pull request. Where there are gh and a GitHub remote, its land card offers one.`;
    return { json: found, text: describe(found) || none };
  },
});

function either(flags: Record<string, boolean>, yes: string, no: string): boolean | undefined {
  if (flags[yes] && flags[no]) refuse(`Give --${yes} or --${no}, not both.`, 'usage');
  return flags[yes] || flags[no] ? flags[yes] : undefined;
}

function describe({ proposed, opened }: RoomPullRequests): string {
  return [
    ...opened.flatMap(({ summary, url, standing_pushes: pushes, outside = [] }) => [
      `${bold(summary)}\n${cyan(url)}`,
      pushes > 0 && `Your standing yes covers ${pushes} more ${pushes === 1 ? 'push' : 'pushes'}.`,
      ...outside.map(
        (comment) =>
          `${bold(printable(comment.author))} ${dim(`${describeAccess(comment.access_unknown)}, so no agent gets this: ${printable(comment.url)}`)}\n${printable(comment.text)}`,
      ),
    ]),
    ...proposed.flatMap(({ card, branch, title, body, draft }) => [
      dim(
        `${card} would open ${draft ? 'this draft' : 'this'} from the branch ${printable(branch)}:`,
      ),
      bold(printable(title)),
      printable(body),
    ]),
  ]
    .filter(Boolean)
    .join('\n\n');
}
