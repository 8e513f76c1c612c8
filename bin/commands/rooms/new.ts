import { newRoom } from '../../../src/actions/rooms/new.ts';
import { refuse } from '../../../src/base/errors.ts';
import { defineCommand } from '../../cli/command.ts';
import { askAboutSetup } from '../setup/ask-setup.ts';

export default defineCommand({
  summary: 'Make a room for this repo',
  details:
    'A repo has one led room at a time, unless you add --beside. Run inside a conversation, that conversation becomes the lead.',
  args: ['name', 'title?'],
  flags: {
    repo: { value: 'path', repeats: true, help: 'a product repo, in place of the current one' },
    'no-repo': { help: 'a room for talk alone' },
    beside: { help: 'open it even though the repo has a room' },
    goal: { value: 'text', help: 'what you want, in your own words' },
    issue: { value: 'number', help: 'start from a GitHub issue, by its number or address' },
    feature: { help: 'build nothing until you have agreed a PRD' },
    team: { value: 'file', help: 'copy in a team file and its prompts' },
    start: { help: 'start a lead on it' },
    session: { value: 'id', help: "the lead's conversation" },
  },
  examples: ['rooms new export "JSON export" --goal "Add a --json flag to export" --start'],
  async run(context, { name, title }, { repo, goal, feature, team, session, start, ...flags }) {
    if (title === undefined && !flags.issue) {
      refuse('Missing <title>. Give one, or take it from an issue with --issue.', 'usage');
    }
    const repos = repo.length > 0 || flags['no-repo'] ? repo : undefined;
    if (start && !team && !flags.json) {
      for (const folder of repos ?? ['.']) await askAboutSetup(context, folder);
    }
    const made = await newRoom(context, {
      name,
      title,
      repos,
      goal,
      feature,
      team,
      session,
      start,
      issue: flags.issue,
      beside: flags.beside,
    });
    const talk = flags['no-repo'] ? ' For talk alone, just ask each conversation to join it.' : '';
    return { json: made, text: `${name}: ${made.path}\n${made.lead}${talk}` };
  },
});
