import { doJob, type Job } from '../../../src/actions/rooms/do.ts';
import { refuse } from '../../../src/base/errors.ts';
import { resolveRoom } from '../../../src/project/own-room.ts';
import { defineCommand } from '../../cli/command.ts';
import { isInteractive } from '../../cli/terminal.ts';
import { sitIn } from '../sessions/sit-in.ts';
import { askAboutSetup } from '../setup/ask-setup.ts';

export default defineCommand({
  summary: doJob.summary,
  args: ['text...'],
  details:
    'The job gets a room with no lead, which asks you once whether to land the work and then tidies up. Where the repo has a led room, it becomes an item there.',
  flags: {
    apart: { help: 'a room of its own, even where a led room is open' },
    chat: { help: 'an agent to talk to in a fresh worktree; `rooms land` hands in its work' },
    from: { value: 'branch', help: "a job of its own that starts from this branch's work" },
    issue: { value: 'number', help: 'start from a GitHub issue, by its number or address' },
    room: { value: 'room', help: 'add it to this room' },
    repo: { value: 'path', help: 'the repo to change, in place of the current one' },
  },
  examples: ['rooms do "Fix the typo in the footer"', 'rooms do --chat --from fix-login'],
  async run(context, { text }, { apart, chat, from, issue, repo, json, ...flags }) {
    if (text.length === 0 && !chat && !issue) refuse('Say what to do: rooms do "<text>".', 'usage');
    const room = flags.room && (await resolveRoom(context, flags.room));
    if (!json) await askAboutSetup(context, repo ?? '.');
    const job = await doJob(context, {
      text: text.join(' ') || undefined,
      apart,
      chat,
      from,
      issue,
      repo,
      room,
    });
    if (chat && !json && isInteractive() && context.actor.kind === 'owner') {
      await sitIn(context, job.room, job.id);
    }
    return { text: chat ? describeChat(job) : describeJob(job), json: job };
  },
});

function describeChat({ room }: Job): string {
  return `Talk to it with \`rooms chat ${room}\`. \`rooms land ${room}\` hands in its work.`;
}

function describeJob({ room, id, queued, leadless, added, stoppedAt, heldBy }: Job): string {
  const attach = `\`rooms attach ${room} ${id}\``;
  const started = stoppedAt
    ? `${id} is stopped at ${stoppedAt}. Answer it in ${attach}.`
    : `${id} has started in ${room}.\nWatch it with ${attach}.`;
  const until = heldBy ? `: ${heldBy}. It starts then` : ', and starts when a slot is free';
  const lines = [
    queued ? `${id} is queued in ${room}${until}.` : started,
    added && `It was added to that open room, and lands with it. --apart makes a job of its own.`,
    leadless && 'When it is ready to land, a card appears in `rooms inbox`.',
  ];
  return lines.filter(Boolean).join('\n');
}
